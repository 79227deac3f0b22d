//! The server's side of TLS, with the certificates in tests/data/tls.

use std::{
    io::{Read, Write},
    path::PathBuf,
    sync::Arc,
};

use rustls::{
    ServerConfig, ServerConnection, StreamOwned,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};

use crate::support::project_file;

pub trait Socket: Read + Write {}

impl<T: Read + Write> Socket for T {}

pub fn authority() -> PathBuf {
    project_file("tests/data/tls/ca.pem")
}

/// `certificate` names a file there, such as `good` or `expired`.
pub fn accept(socket: impl Socket + 'static, certificate: &str) -> Box<dyn Socket> {
    let chain =
        vec![CertificateDer::from_pem_file(project_file(&format!("tests/data/tls/{certificate}.pem"))).unwrap()];
    let key = PrivateKeyDer::from_pem_file(project_file("tests/data/tls/server.key")).unwrap();
    #[expect(deprecated, reason = "ring is the provider that qlane is built with")]
    let builder = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = builder
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(chain, key)
        .unwrap();
    Box::new(StreamOwned::new(ServerConnection::new(Arc::new(config)).unwrap(), socket))
}

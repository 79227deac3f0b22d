//! The server's certificate, which is read again when its files change, as they do at a renewal.

use std::{path::Path, sync::Arc};

use rustls::{
    ServerConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use tokio_rustls::TlsAcceptor;

use super::log;
use crate::{
    model::{Error, Result},
    sys::{
        files::{Fingerprint, read_small_text},
        trust,
    },
};

pub struct Certificate {
    /// Of the chain, and of the key.
    paths: [String; 2],
    seen: [Option<Fingerprint>; 2],
    acceptor: TlsAcceptor,
}

fn fingerprints(paths: &[String; 2]) -> [Option<Fingerprint>; 2] {
    paths.each_ref().map(|path| Fingerprint::of(Path::new(path)))
}

fn read([chain_path, key_path]: &[String; 2]) -> Result<TlsAcceptor> {
    let not_pem = |path: &str, what: &str| Error::usage(format!("{path} holds no {what}")).hint("give a PEM file");
    let chain: Vec<_> =
        CertificateDer::pem_slice_iter(read_small_text("--tls-cert", chain_path)?.as_bytes()).flatten().collect();
    if chain.is_empty() {
        return Err(not_pem(chain_path, "certificate"));
    }
    let key = PrivateKeyDer::from_pem_slice(read_small_text("--tls-key", key_path)?.as_bytes())
        .map_err(|_| not_pem(key_path, "private key without a password"))?;
    let builder =
        ServerConfig::builder_with_provider(Arc::new(trust::provider())).with_safe_default_protocol_versions();
    let config =
        builder.and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key)).map_err(|error| {
            Error::usage(format!("cannot serve with {chain_path} and {key_path}: {error}"))
                .hint("give the server's own certificate first, and its key")
        })?;
    Ok(Arc::new(config).into())
}

impl Certificate {
    pub fn open(chain: String, key: String) -> Result<Self> {
        let paths = [chain, key];
        Ok(Self { seen: fingerprints(&paths), acceptor: read(&paths)?, paths })
    }

    pub(super) fn acceptor(&mut self) -> TlsAcceptor {
        let now = fingerprints(&self.paths);
        if std::mem::replace(&mut self.seen, now) != now {
            match read(&self.paths) {
                Ok(renewed) => self.acceptor = renewed,
                // A renewal writes one file before the other.
                Err(error) => log::warn(format!("{}; keeping the earlier certificate", error.message())),
            }
        }
        self.acceptor.clone()
    }
}

//! Which servers' certificates are good: those that a trusted authority signed, and those that are trusted themselves.
//!
//! `openssl req -x509` makes the second kind. It marks the certificate as an authority's and names the host only in
//! the common name. rustls refuses a server for either, and curl and libpq for neither.

use std::sync::Arc;

use rustls::{
    CertificateError, ClientConfig, ConfigBuilder, DigitallySignedStruct, Error as TlsError, InconsistentKeys,
    RootCertStore, SignatureScheme,
    client::{
        WantsClientCert,
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime, pem::PemObject},
    server::ParsedCertificate,
    sign::{CertifiedKey, SingleCertAndKey},
};

use super::{
    Shortage,
    certificate::{Certificate, Overruled},
    files::read_small_text,
};
use crate::model::{Error, ErrorKind, Result};

/// How much of a server's certificate is checked. The last two check the issuer too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Only that the server has its key.
    Nothing,
    Issuer,
    Name,
    /// Also lets an authority name the host in the common name, as private ones still do.
    NameOrCommonName,
}

#[expect(deprecated, reason = "ring builds with a C compiler alone, and starts at once")]
pub fn provider() -> crypto::CryptoProvider {
    crypto::ring::default_provider()
}

pub fn system_roots() -> Result<Vec<CertificateDer<'static>>> {
    let system = rustls_native_certs::load_native_certs();
    // Without some of its roots, the client would take a good server for an impostor.
    if let Some(shortage) = system.errors.iter().find_map(|error| Shortage::behind(error)) {
        return Err(Error::caused_by(ErrorKind::System, shortage));
    }
    Ok(system.certs)
}

/// The certificates in `--ca-file`.
pub fn ca_certificates(path: Option<&str>) -> Result<Vec<CertificateDer<'static>>> {
    let Some(path) = path else { return Ok(Vec::new()) };
    let text = read_small_text("--ca-file", path)?;
    let found: Vec<_> = CertificateDer::pem_slice_iter(text.as_bytes()).flatten().collect();
    if found.is_empty() {
        return Err(
            Error::usage(format!("{path} holds no certificate")).hint("give a PEM file, with BEGIN CERTIFICATE")
        );
    }
    Ok(found)
}

/// What the HTTP and mail handlers trust: `--ca-file` beside the system's authorities.
pub fn for_handler(ca_file: Option<&str>) -> Result<Arc<ClientConfig>> {
    let trusted = [ca_certificates(ca_file)?, system_roots()?].concat();
    Ok(Arc::new(client(trusted, Check::Name)?.with_no_client_auth()))
}

/// A client that trusts these certificates alone.
pub fn client(
    trusted: Vec<CertificateDer<'static>>,
    check: Check,
) -> Result<ConfigBuilder<ClientConfig, WantsClientCert>> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(trusted.iter().cloned());
    let provider = provider();
    let verifier = Verifier { check, trusted, roots, algorithms: provider.signature_verification_algorithms };
    let builder = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map_err(|error| Error::caused_by(ErrorKind::System, error))?;
    Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)))
}

/// Has the client log in with a certificate. rustls's own way to do that refuses one of version 1.
pub fn with_own_certificate(
    client: ConfigBuilder<ClientConfig, WantsClientCert>,
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
) -> Result<ClientConfig, TlsError> {
    let key = client.crypto_provider().key_provider.load_private_key(key)?;
    let certified = chain.first().and_then(|own| Certificate::decode(own).ok()?.public_key().ok());
    if certified.zip(key.public_key()).is_some_and(|(certified, own)| certified != own) {
        return Err(InconsistentKeys::KeyMismatch.into());
    }
    Ok(client.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(CertifiedKey::new(chain, key)))))
}

#[derive(Debug)]
struct Verifier {
    check: Check,
    trusted: Vec<CertificateDer<'static>>,
    /// The same certificates, as authorities.
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, TlsError> {
        if self.check == Check::Nothing {
            return Ok(ServerCertVerified::assertion());
        }
        let (parsed, decoded) = (ParsedCertificate::try_from(certificate), Certificate::decode(certificate));
        let is_trusted_itself = self.trusted.iter().any(|trusted| trusted == certificate);
        let algorithms = self.algorithms.all;
        match (&decoded, &parsed) {
            (Ok(own), _) if is_trusted_itself => own.check_dates(now)?,
            (Ok(own), _) if own.is_refused_by_rustls() => {
                own.check_chain(intermediates, &self.trusted, now, algorithms)?
            }
            (_, Ok(own)) => {
                verify_server_cert_signed_by_trust_anchor(own, &self.roots, intermediates, now, algorithms)?
            }
            (_, Err(unreadable)) => return Err(unreadable.clone()),
        }
        let common_name = match self.check {
            Check::Nothing | Check::Issuer => return Ok(ServerCertVerified::assertion()),
            Check::Name => is_trusted_itself.then_some(Overruled::ByAny),
            Check::NameOrCommonName => Some(Overruled::BySameKind),
        };
        if !common_name.is_some_and(|overruled| decoded.is_ok_and(|own| own.has_common_name(name, overruled))) {
            // What rustls cannot read has no alternative names.
            let misnamed =
                |_| CertificateError::NotValidForNameContext { expected: name.to_owned(), presented: Vec::new() };
            verify_server_name(&parsed.map_err(misnamed)?, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, TlsError> {
        if ParsedCertificate::try_from(certificate).is_ok() {
            return crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms);
        }
        let own = Certificate::decode(certificate)?;
        let mut schemes = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signature.scheme);
        if !schemes.any(|(_, algorithms)| own.has_signed(message, signature.signature(), algorithms)) {
            return Err(CertificateError::BadSignature.into());
        }
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, TlsError> {
        if ParsedCertificate::try_from(certificate).is_ok() {
            return crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms);
        }
        let key = Certificate::decode(certificate)?.public_key()?;
        crypto::verify_tls13_signature_with_raw_key(message, &key, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

//! Which servers' certificates are good: those that a trusted authority signed, and those that are trusted themselves.
//!
//! `openssl req -x509` makes the second kind. It marks the certificate as an authority's and names the host only in
//! the common name. rustls refuses a server for either, and curl and libpq for neither.

use std::sync::Arc;

use rustls::{
    CertificateError, ClientConfig, ConfigBuilder, DigitallySignedStruct, Error as TlsError, RootCertStore,
    SignatureScheme,
    client::{
        WantsClientCert,
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime},
    server::ParsedCertificate,
};
use x509_cert::{
    Certificate, TbsCertificate,
    der::{
        Decode, Encode,
        oid::db::{rfc4519::COMMON_NAME, rfc5280::ID_CE_SUBJECT_ALT_NAME},
    },
};

use super::Shortage;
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

pub fn system_roots() -> Result<Vec<CertificateDer<'static>>> {
    let system = rustls_native_certs::load_native_certs();
    // Without some of its roots, the client would take a good server for an impostor.
    if let Some(shortage) = system.errors.iter().find_map(|error| Shortage::behind(error)) {
        return Err(Error::caused_by(ErrorKind::System, shortage));
    }
    Ok(system.certs)
}

/// A client that trusts these certificates alone.
pub fn client(
    trusted: Vec<CertificateDer<'static>>,
    check: Check,
) -> Result<ConfigBuilder<ClientConfig, WantsClientCert>> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(trusted.iter().cloned());
    #[expect(deprecated, reason = "ring builds with a C compiler alone, and starts at once")]
    let provider = crypto::ring::default_provider();
    let verifier = Verifier { check, trusted, roots, algorithms: provider.signature_verification_algorithms };
    let builder = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map_err(|error| Error::caused_by(ErrorKind::System, error))?;
    Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)))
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
        let parsed = ParsedCertificate::try_from(certificate)?;
        let is_trusted_itself = self.trusted.iter().any(|trusted| trusted == certificate);
        if is_trusted_itself {
            check_dates(decode(certificate)?.tbs_certificate(), now)?;
        } else {
            verify_server_cert_signed_by_trust_anchor(&parsed, &self.roots, intermediates, now, self.algorithms.all)?;
        }
        if self.check != Check::Issuer
            && let Err(mismatch) = verify_server_name(&parsed, name)
        {
            let common_name_counts = is_trusted_itself || self.check == Check::NameOrCommonName;
            if !(common_name_counts && is_named_by_common_name(decode(certificate)?.tbs_certificate(), name)) {
                return Err(mismatch);
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, TlsError> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, TlsError> {
        if self.check != Check::Nothing {
            return crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms);
        }
        // rustls cannot read a certificate of version 1, which `openssl x509 -req` makes.
        let key = decode(certificate)?.tbs_certificate().subject_public_key_info().to_der();
        let key = key.map_err(|_| CertificateError::BadEncoding)?;
        crypto::verify_tls13_signature_with_raw_key(message, &key.into(), signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn decode(certificate: &CertificateDer) -> Result<Certificate, CertificateError> {
    Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding)
}

fn check_dates(fields: &TbsCertificate, now: UnixTime) -> Result<(), CertificateError> {
    let not_before = UnixTime::since_unix_epoch(fields.validity().not_before.to_unix_duration());
    let not_after = UnixTime::since_unix_epoch(fields.validity().not_after.to_unix_duration());
    if now < not_before {
        return Err(CertificateError::NotValidYetContext { time: now, not_before });
    }
    if now > not_after {
        return Err(CertificateError::ExpiredContext { time: now, not_after });
    }
    Ok(())
}

/// The common name counts only in a certificate without alternative names.
fn is_named_by_common_name(fields: &TbsCertificate, name: &ServerName) -> bool {
    if fields.extensions().into_iter().flatten().any(|extension| extension.extn_id == ID_CE_SUBJECT_ALT_NAME) {
        return false;
    }
    let host = name.to_str();
    let mut subject = fields.subject().iter();
    subject.any(|part| part.oid == COMMON_NAME && part.value.value().eq_ignore_ascii_case(host.as_bytes()))
}

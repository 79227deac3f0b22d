//! Checks of a certificate that OpenSSL accepts and rustls does not: one of X.509 version 1, which
//! `openssl x509 -req` makes, or one that is marked as an authority's and used by a server.

use rustls::{
    CertificateError,
    pki_types::{CertificateDer, ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime},
};
use x509_cert::{
    TbsCertificate, Version,
    der::{
        self, AnyRef, Decode, Encode, Reader, SliceReader,
        oid::{
            AssociatedOid,
            db::{rfc4519::COMMON_NAME, rfc5280::ID_KP_SERVER_AUTH},
        },
    },
    ext::pkix::{BasicConstraints, ExtendedKeyUsage, KeyUsage, NameConstraints, SubjectAltName, name::GeneralName},
};

type Algorithms<'a> = &'a [&'static dyn SignatureVerificationAlgorithm];

/// The most authorities between a server and a trusted one.
const MAX_INTERMEDIATES: u8 = 6;

pub struct Certificate<'a> {
    decoded: x509_cert::Certificate,
    /// The bytes that its issuer signed.
    signed: &'a [u8],
}

/// Which alternative names keep the common name from counting.
#[derive(Clone, Copy)]
pub enum Overruled {
    ByAny,
    /// libpq's rule: addresses for an address, and host names for a host name.
    BySameKind,
}

impl<'a> Certificate<'a> {
    pub fn decode(bytes: &'a CertificateDer) -> Result<Self, CertificateError> {
        let decode = || -> der::Result<Self> {
            let signed = SliceReader::new(AnyRef::from_der(bytes)?.value())?.tlv_bytes()?;
            Ok(Self { decoded: x509_cert::Certificate::from_der(bytes)?, signed })
        };
        decode().map_err(|_| CertificateError::BadEncoding)
    }

    fn fields(&self) -> &TbsCertificate {
        self.decoded.tbs_certificate()
    }

    fn extension<'s, T: Decode<'s> + AssociatedOid>(&'s self) -> Result<Option<T>, CertificateError> {
        let found = self.fields().get_extension::<T>().map_err(|_| CertificateError::BadEncoding)?;
        Ok(found.map(|(_, extension)| extension))
    }

    pub fn is_refused_by_rustls(&self) -> bool {
        self.fields().version() == Version::V1
            || matches!(self.extension(), Ok(Some(BasicConstraints { ca: true, .. })))
    }

    pub fn public_key(&self) -> Result<SubjectPublicKeyInfoDer<'static>, CertificateError> {
        Ok(self.fields().subject_public_key_info().to_der().map_err(|_| CertificateError::BadEncoding)?.into())
    }

    /// Whether its key made the signature, by one of the algorithms.
    pub fn has_signed(&self, message: &[u8], signature: &[u8], algorithms: Algorithms) -> bool {
        let key = self.fields().subject_public_key_info();
        algorithms.iter().any(|algorithm| {
            is_identifier(&key.algorithm, &algorithm.public_key_alg_id())
                && algorithm.verify_signature(key.subject_public_key.raw_bytes(), message, signature).is_ok()
        })
    }

    pub fn check_dates(&self, now: UnixTime) -> Result<(), CertificateError> {
        let not_before = UnixTime::since_unix_epoch(self.fields().validity().not_before.to_unix_duration());
        let not_after = UnixTime::since_unix_epoch(self.fields().validity().not_after.to_unix_duration());
        if now < not_before {
            return Err(CertificateError::NotValidYetContext { time: now, not_before });
        }
        if now > not_after {
            return Err(CertificateError::ExpiredContext { time: now, not_after });
        }
        Ok(())
    }

    /// Follows a server's certificate up to a trusted one, through those that the server sent with it.
    pub fn check_chain(
        &self,
        intermediates: &[CertificateDer],
        trusted: &[CertificateDer],
        now: UnixTime,
        algorithms: Algorithms,
    ) -> Result<(), CertificateError> {
        let (intermediates, trusted) = (decode_all(intermediates), decode_all(trusted));
        let mut link = self;
        for below in 0..=MAX_INTERMEDIATES {
            link.check_link(now)?;
            // A trusted certificate of version 1 has no way to say that it is an authority's.
            let is_root = |root: &Certificate| {
                (root.may_issue(below) || root.fields().version() == Version::V1) && root.has_issued(link, algorithms)
            };
            if trusted.iter().any(|root| is_root(root) && root.check_link(now).is_ok()) {
                return Ok(());
            }
            let issuer =
                intermediates.iter().find(|issuer| issuer.may_issue(below) && issuer.has_issued(link, algorithms));
            link = issuer.ok_or(CertificateError::UnknownIssuer)?;
        }
        Err(CertificateError::UnknownIssuer)
    }

    /// Refuses what is out of date, is not for servers, or has a restriction that is not enforced here.
    fn check_link(&self, now: UnixTime) -> Result<(), CertificateError> {
        self.check_dates(now)?;
        if self.extension::<ExtendedKeyUsage>()?.is_some_and(|purposes| !purposes.0.contains(&ID_KP_SERVER_AUTH)) {
            return Err(CertificateError::InvalidPurpose);
        }
        let understood = [BasicConstraints::OID, KeyUsage::OID, ExtendedKeyUsage::OID, SubjectAltName::OID];
        let mut extensions = self.fields().extensions().into_iter().flatten();
        if extensions
            .any(|one| one.extn_id == NameConstraints::OID || one.critical && !understood.contains(&one.extn_id))
        {
            return Err(CertificateError::UnhandledCriticalExtension);
        }
        Ok(())
    }

    /// `below` counts the authorities between it and the server.
    fn may_issue(&self, below: u8) -> bool {
        let Ok(Some(BasicConstraints { ca: true, path_len_constraint })) = self.extension() else { return false };
        path_len_constraint.is_none_or(|most| below <= most)
            && self.extension::<KeyUsage>().is_ok_and(|usage| usage.is_none_or(|usage| usage.key_cert_sign()))
    }

    fn has_issued(&self, other: &Certificate, algorithms: Algorithms) -> bool {
        let mut named = algorithms.to_vec();
        named.retain(|algorithm| is_identifier(other.decoded.signature_algorithm(), &algorithm.signature_alg_id()));
        self.fields().subject() == other.fields().issuer()
            && self.has_signed(other.signed, other.decoded.signature().raw_bytes(), &named)
    }

    pub fn has_common_name(&self, host: &ServerName, overruled: Overruled) -> bool {
        let is_address = matches!(host, ServerName::IpAddress(_));
        let overrules = |name: &GeneralName| match (overruled, name) {
            (Overruled::ByAny, _) => true,
            (Overruled::BySameKind, GeneralName::IpAddress(_)) => is_address,
            (Overruled::BySameKind, GeneralName::DnsName(_)) => !is_address,
            (Overruled::BySameKind, _) => false,
        };
        let Ok(alternatives) = self.extension::<SubjectAltName>() else { return false };
        if alternatives.is_some_and(|names| names.0.iter().any(overrules)) {
            return false;
        }
        let host = host.to_str();
        let wildcard = host.split_once('.').filter(|_| !is_address).map(|(_, domain)| format!("*.{domain}"));
        let fits = |name: &[u8]| {
            wildcard.as_deref().into_iter().chain([&*host]).any(|own| name.eq_ignore_ascii_case(own.as_bytes()))
        };
        self.fields().subject().iter().any(|part| part.oid == COMMON_NAME && fits(part.value.value()))
    }
}

fn decode_all<'a>(all: &'a [CertificateDer]) -> Vec<Certificate<'a>> {
    all.iter().filter_map(|bytes| Certificate::decode(bytes).ok()).collect()
}

/// rustls has an algorithm's identifier without the sequence around it.
fn is_identifier(identifier: &impl Encode, contents: &[u8]) -> bool {
    identifier.to_der().is_ok_and(|whole| AnyRef::from_der(&whole).is_ok_and(|sequence| sequence.value() == contents))
}

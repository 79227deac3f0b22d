//! What `sslmode` and the certificate parameters mean. The files are read for each connection, so they can be renewed.

use std::{
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::url::{Parameters, unusable};
use crate::{
    model::{Error, Result},
    sys::trust::{self, Check},
};

/// The `sslrootcert` that stands for the system's authorities.
pub const SYSTEM: &str = "system";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

/// A file that is `None` is looked for in `~/.postgresql`.
#[derive(Clone, PartialEq, Eq)]
pub struct Tls {
    mode: Mode,
    roots: Option<String>,
    certificate: Option<String>,
    key: Option<String>,
}

impl Tls {
    pub fn take_from(parameters: &mut Parameters) -> Result<Self> {
        let [mode, roots, certificate, key] =
            ["sslmode", "sslrootcert", "sslcert", "sslkey"].map(|name| parameters.remove(name));
        let trusts_system = roots.as_deref() == Some(SYSTEM);
        let mode = match mode.as_deref() {
            None if trusts_system => Mode::VerifyFull,
            Some("disable") => Mode::Disable,
            Some("allow") => Mode::Allow,
            Some("prefer") | None => Mode::Prefer,
            Some("require") => Mode::Require,
            Some("verify-ca") => Mode::VerifyCa,
            Some("verify-full") => Mode::VerifyFull,
            Some(_) => {
                return Err(unusable("its sslmode is unknown")
                    .hint("choose disable, allow, prefer, require, verify-ca or verify-full"));
            }
        };
        if trusts_system && mode != Mode::VerifyFull {
            return Err(unusable("anybody can get a certificate that sslrootcert=system accepts")
                .hint("use it with sslmode=verify-full, which checks the name too"));
        }
        Ok(Self { mode, roots, certificate, key })
    }

    /// What to ask a host for first, and what next if it turns that down. Unlike in libpq, plain text never comes
    /// second: `Prefer` goes without TLS only where the server offers none.
    pub fn attempts(&self) -> (SslMode, Option<SslMode>) {
        match self.mode {
            Mode::Disable => (SslMode::Disable, None),
            Mode::Allow => (SslMode::Disable, Some(SslMode::Require)),
            Mode::Prefer => (SslMode::Prefer, None),
            Mode::Require | Mode::VerifyCa | Mode::VerifyFull => (SslMode::Require, None),
        }
    }

    /// An attempt without TLS reads no file.
    pub fn connector(&self, attempt: SslMode) -> Result<MakeRustlsConnect> {
        let is_plain = attempt == SslMode::Disable;
        let (trusted, check) = if is_plain { (Vec::new(), Check::Nothing) } else { self.trust()? };
        let builder = trust::client(trusted, check)?;
        let mut config = match file(self.certificate.as_deref(), "postgresql.crt") {
            Some(path) if !is_plain => {
                trust::with_own_certificate(builder, certificates("sslcert", &path)?, self.private_key()?)
                    .with_context(|| format!("sslcert {} is not usable with its key", path.display()))?
            }
            _ => builder.with_no_client_auth(),
        };
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(MakeRustlsConnect::new(config))
    }

    /// As in libpq, a file of authorities is used in every mode.
    fn trust(&self) -> Result<(Vec<CertificateDer<'static>>, Check)> {
        if self.roots.as_deref() == Some(SYSTEM) {
            return Ok((trust::system_roots()?, Check::Name));
        }
        let roots = file(self.roots.as_deref(), "root.crt");
        if let (Some(_), Some(revoked)) = (&roots, file(None, "root.crl")) {
            return Err(Error::system(format!("qlane cannot check the revocation list {}", revoked.display()))
                .hint("to connect without that check, move the file, or give qlane another HOME"));
        }
        match (roots, self.mode) {
            (Some(path), Mode::VerifyFull) => Ok((certificates("sslrootcert", &path)?, Check::NameOrCommonName)),
            (Some(path), _) => Ok((certificates("sslrootcert", &path)?, Check::Issuer)),
            (None, Mode::VerifyCa | Mode::VerifyFull) => {
                Err(Error::system("there is no ~/.postgresql/root.crt to check the server's certificate against")
                    .hint("name its authority with sslrootcert=FILE, or trust the system's with sslrootcert=system"))
            }
            (None, _) => Ok((Vec::new(), Check::Nothing)),
        }
    }

    fn private_key(&self) -> Result<PrivateKeyDer<'static>> {
        let missing = || Error::system("the client certificate has no key").hint("name it with sslkey=FILE");
        let path = file(self.key.as_deref(), "postgresql.key").ok_or_else(missing)?;
        let unreadable = |cause| unreadable("sslkey", &path, cause, "a private key without a passphrase");
        let metadata = path.metadata().map_err(|error| unreadable(anyhow!(error)))?;
        // Root may let a group read it.
        if metadata.mode() & if metadata.uid() == 0 { 0o037 } else { 0o077 } != 0 {
            return Err(
                Error::system(format!("others have access to sslkey {}", path.display())).hint("run `chmod 600` on it")
            );
        }
        PrivateKeyDer::from_pem_file(&path).map_err(|error| unreadable(anyhow!(error)))
    }
}

/// The file that was named, or else the default one if it exists.
fn file(named: Option<&str>, default: &str) -> Option<PathBuf> {
    match named {
        Some(path) => Some(path.into()),
        None => Some(std::env::home_dir()?.join(".postgresql").join(default)).filter(|path| path.exists()),
    }
}

fn certificates(parameter: &str, path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let cause = match CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(found) if found.is_empty() => anyhow!("it holds no certificate"),
        Ok(found) => return Ok(found),
        Err(error) => anyhow!(error),
    };
    Err(unreadable(parameter, path, cause, "BEGIN CERTIFICATE"))
}

fn unreadable(parameter: &str, path: &Path, cause: anyhow::Error, content: &str) -> Error {
    Error::from(cause)
        .at(format_args!("cannot read {parameter} {}", path.display()))
        .hint(format!("give a PEM file, with {content}"))
}

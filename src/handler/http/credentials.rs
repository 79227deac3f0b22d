//! What an HTTP handler reads from files: its secret, its headers and its certificates.
//! No error here repeats what a file holds.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use ureq::{
    http::{HeaderName, HeaderValue},
    tls::{Certificate, PemItem},
};

use crate::model::{Error, ErrorKind, Result, Settings, address};

pub struct Credentials {
    secret: Option<Hmac<Sha256>>,
    pub headers: Vec<(HeaderName, HeaderValue)>,
}

/// A small text file, without the byte order mark and line ends that editors add.
pub fn read_file(option: &str, path: &str) -> Result<String> {
    let mut text = String::new();
    let read = std::fs::File::open(path).and_then(|file| {
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(file.take(4 << 20))
            .read_to_string(&mut text)
    });
    read.map_err(|error| {
        Error::caused_by(ErrorKind::Usage, error).at(format_args!("cannot read {option} {path}")).hint("check the path")
    })?;
    Ok(text.trim_matches(['\r', '\n']).to_owned())
}

impl Credentials {
    pub fn read(settings: &Settings) -> Result<Self> {
        let mut headers =
            settings.header.iter().flatten().map(|line| address::header(line)).collect::<Result<Vec<_>>>()?;
        if let Some(path) = &settings.header_file {
            let text = read_file("--header-file", path)?.replace("\r\n", "\n");
            let lines =
                text.split(['\r', '\n']).zip(1..).filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'));
            for (line, number) in lines {
                headers.push(address::header(line).map_err(|error| error.at(format_args!("{path}, line {number}")))?);
            }
        }
        Ok(Self { secret: settings.secret_file.as_deref().map(read_secret).transpose()?, headers })
    }

    pub fn sign(&self, id: &str, timestamp: i64, body: &[u8]) -> Option<String> {
        let mac = self.secret.clone()?.chain_update(format!("{id}.{timestamp}.")).chain_update(body);
        Some(format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes())))
    }
}

/// Reads a Standard Webhooks secret, which is `whsec_` and base64. Any other text is the key itself.
fn read_secret(path: &str) -> Result<Hmac<Sha256>> {
    let text = read_file("--secret-file", path)?;
    let key = match text.trim().strip_prefix("whsec_") {
        Some(encoded) => BASE64_STANDARD.decode(encoded).ok(),
        None => Some(text.trim().as_bytes().to_vec()),
    };
    key.filter(|key| !key.is_empty()).and_then(|key| Hmac::new_from_slice(&key).ok()).ok_or_else(|| {
        Error::usage(format!("{path} holds no usable secret"))
            .hint("make one with: echo \"whsec_$(openssl rand -base64 32)\"")
    })
}

/// The certificates in `--ca-file`.
pub fn certificates(settings: &Settings) -> Result<Vec<Certificate<'static>>> {
    let Some(path) = &settings.ca_file else { return Ok(Vec::new()) };
    let text = read_file("--ca-file", path)?;
    let certificate = |item| if let Ok(PemItem::Certificate(certificate)) = item { Some(certificate) } else { None };
    let found: Vec<_> = ureq::tls::parse_pem(text.as_bytes()).filter_map(certificate).collect();
    if found.is_empty() {
        return Err(
            Error::usage(format!("{path} holds no certificate")).hint("give a PEM file, with BEGIN CERTIFICATE")
        );
    }
    Ok(found)
}

//! What an HTTP handler reads from files: its secrets and its headers.
//! No error here repeats what a file holds.

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use http::{HeaderName, HeaderValue};
use sha2::Sha256;

use crate::{
    model::{Error, Result, Settings, address, standard_key},
    sys::files::read_small_text,
};

pub struct Credentials {
    secrets: Vec<Hmac<Sha256>>,
    pub headers: Vec<(HeaderName, HeaderValue)>,
}

impl Credentials {
    pub fn read(settings: &Settings) -> Result<Self> {
        let mut headers =
            settings.header.iter().flatten().map(|line| address::header(line)).collect::<Result<Vec<_>>>()?;
        if let Some(path) = &settings.header_file {
            let text = read_small_text("--header-file", path)?.replace("\r\n", "\n");
            let lines =
                text.split(['\r', '\n']).zip(1..).filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'));
            for (line, number) in lines {
                headers.push(address::header(line).map_err(|error| error.at(format_args!("{path}, line {number}")))?);
            }
        }
        let secrets = settings.secret_file.as_deref().map(read_secrets).transpose()?.unwrap_or_default();
        Ok(Self { secrets, headers })
    }

    /// A signature for each secret, so that a receiver can change over to a new one when it likes.
    pub fn sign(&self, id: &str, timestamp: i64, body: &[u8]) -> Option<String> {
        let signature = |secret: &Hmac<Sha256>| {
            let mac = secret.clone().chain_update(format!("{id}.{timestamp}.")).chain_update(body);
            format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes()))
        };
        let signatures: Vec<_> = self.secrets.iter().map(signature).collect();
        (!signatures.is_empty()).then(|| signatures.join(" "))
    }
}

/// Reads Standard Webhooks secrets, each of which is `whsec_` and base64. Any other text is one key as it stands.
fn read_secrets(path: &str) -> Result<Vec<Hmac<Sha256>>> {
    let text = read_small_text("--secret-file", path)?;
    let text = text.trim();
    let keyed = |secret: &str| Hmac::new_from_slice(&standard_key(secret)?).ok();
    let secrets = if text.starts_with("whsec_") {
        text.split_whitespace().map(|word| keyed(word).filter(|_| word.starts_with("whsec_"))).collect()
    } else {
        keyed(text).map(|secret| vec![secret])
    };
    secrets.ok_or_else(|| {
        Error::usage(format!("{path} holds no secret, or a malformed one"))
            .hint("put each on a line of its own, and make one with: echo \"whsec_$(openssl rand -base64 32)\"")
    })
}

//! The ways in which a sender proves itself to `qlane serve`, and what each makes of a file of secrets.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};

use super::{Error, Result, choice::choice};

choice!(Scheme {
    Github = "github",
    Gitlab = "gitlab",
    Stripe = "stripe",
    Shopify = "shopify",
    Slack = "slack",
    Standard = "standard",
    Token = "token",
});

const SHORTEST_TOKEN: usize = 32;

/// The key that a Standard Webhooks secret stands for: `whsec_` and base64 is decoded, and any other text is as it stands.
pub fn standard_key(secret: &str) -> Option<Vec<u8>> {
    let key = match secret.strip_prefix("whsec_") {
        Some(encoded) => BASE64_STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).ok()?,
        None => secret.as_bytes().to_vec(),
    };
    (!key.is_empty()).then_some(key)
}

impl Scheme {
    /// One for each line that is not blank. No error repeats what the text holds.
    pub fn secrets(self, text: &str) -> Result<Vec<String>> {
        let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        let secrets: Vec<_> = lines.map(str::to_owned).collect();
        let problem = match self {
            _ if secrets.is_empty() => "it holds no secret".to_owned(),
            Self::Token if secrets.iter().any(|token| token.len() < SHORTEST_TOKEN) => {
                format!("a token needs {SHORTEST_TOKEN} characters or more")
            }
            Self::Standard if secrets.iter().any(|secret| standard_key(secret).is_none()) => {
                "what follows whsec_ is not base64".to_owned()
            }
            _ => return Ok(secrets),
        };
        Err(Error::usage(problem).hint("put each secret on a line of its own; `openssl rand -hex 32` makes one"))
    }
}

//! Proves that a request comes from a holder of a secret, in each sender's scheme. Nothing of the body is parsed
//! before that.

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use http::HeaderMap;
use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha256};

use crate::model::{Scheme, Span, Timestamp, fields, standard_key, text};

const TOLERANCE: Span = Span::seconds(300);
const NO_SIGNATURE: &str = "the signature is missing or malformed";

/// What the headers offer. It is read first, so that a request with no proof is refused before its body.
pub enum Proof<'a> {
    Token(&'a str),
    Signed {
        /// What is signed before the body.
        prefix: String,
        signatures: Vec<Vec<u8>>,
        is_standard: bool,
    },
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    std::str::from_utf8(headers.get(name)?.as_bytes()).ok().map(str::trim).filter(|value| !value.is_empty())
}

fn check_time(seconds: &str, now: Timestamp) -> Result<(), &'static str> {
    let signed: i64 = seconds.parse().map_err(|_| NO_SIGNATURE)?;
    if signed.abs_diff(now.0 / 1000) > (TOLERANCE.0 / 1000).unsigned_abs() {
        return Err("the signed time is more than 5 minutes off");
    }
    Ok(())
}

impl<'a> Proof<'a> {
    pub fn read(scheme: Scheme, headers: &'a HeaderMap, now: Timestamp) -> Result<Self, &'static str> {
        let get = |name| header(headers, name).ok_or(NO_SIGNATURE);
        let after = |prefix, text: &str| hex::decode(text.trim().strip_prefix(prefix)?).ok();
        let (prefix, signatures) = match scheme {
            Scheme::Token => {
                let (_, token) = header(headers, "authorization")
                    .and_then(|value| value.split_once(' '))
                    .filter(|(kind, _)| kind.eq_ignore_ascii_case("bearer"))
                    .ok_or("the header `Authorization: Bearer TOKEN` is missing")?;
                return Ok(Self::Token(token.trim()));
            }
            Scheme::Gitlab if !headers.contains_key("webhook-signature") => {
                return header(headers, "x-gitlab-token").map(Self::Token).ok_or("the token is missing");
            }
            Scheme::Github => (String::new(), Vec::from_iter(after("sha256=", get("x-hub-signature-256")?))),
            Scheme::Shopify => (String::new(), Vec::from_iter(BASE64_STANDARD.decode(get("x-shopify-hmac-sha256")?))),
            Scheme::Stripe => {
                let parts = get("stripe-signature")?.split(',');
                let time = parts.clone().find_map(|part| part.trim().strip_prefix("t=")).ok_or(NO_SIGNATURE)?;
                check_time(time, now)?;
                (format!("{time}."), parts.filter_map(|part| after("v1=", part)).collect())
            }
            Scheme::Slack => {
                let time = get("x-slack-request-timestamp")?;
                check_time(time, now)?;
                (format!("v0:{time}:"), Vec::from_iter(after("v0=", get("x-slack-signature")?)))
            }
            Scheme::Standard | Scheme::Gitlab => {
                let time = get("webhook-timestamp")?;
                check_time(time, now)?;
                let decoded = |word: &str| BASE64_STANDARD.decode(word.strip_prefix("v1,")?).ok();
                (
                    format!("{}.{time}.", get("webhook-id")?),
                    get("webhook-signature")?.split(' ').filter_map(decoded).collect(),
                )
            }
        };
        if signatures.is_empty() {
            return Err(NO_SIGNATURE);
        }
        Ok(Self::Signed { prefix, signatures, is_standard: matches!(scheme, Scheme::Standard | Scheme::Gitlab) })
    }

    /// A token needs no body.
    pub fn check(&self, secrets: &[String], body: &[u8]) -> Result<(), &'static str> {
        match self {
            // The time that comparing digests takes says nothing about the secret.
            Self::Token(token) if secrets.iter().any(|secret| Sha256::digest(secret) == Sha256::digest(token)) => {
                Ok(())
            }
            Self::Token(_) => Err("the token is wrong"),
            Self::Signed { prefix, signatures, is_standard } => {
                let key =
                    |secret: &String| if *is_standard { standard_key(secret) } else { Some(secret.clone().into()) };
                let mut macs = secrets.iter().filter_map(|secret| Hmac::<Sha256>::new_from_slice(&key(secret)?).ok());
                let has_signed = |mac: Hmac<Sha256>| {
                    let mac = mac.chain_update(prefix).chain_update(body);
                    signatures.iter().any(|signature| mac.clone().verify_slice(signature).is_ok())
                };
                if macs.any(has_signed) { Ok(()) } else { Err("the signature does not match") }
            }
        }
    }
}

/// What a verified request says of its message. Whatever it says is made to fit.
pub struct Labels {
    pub key: Option<String>,
    pub kind: Option<String>,
    pub delivery: Option<String>,
}

impl Labels {
    pub fn read(scheme: Scheme, headers: &HeaderMap, body: &[u8]) -> Self {
        let given = |name| header(headers, name).map(str::to_owned);
        let relayed =
            |name| header(headers, name).map(|text| percent_decode_str(text).decode_utf8_lossy().into_owned());
        let field = |path: &str| fields::key_from(body, &[path.to_owned()]).ok();
        let (kind, delivery) = match scheme {
            Scheme::Github => (given("x-github-event"), given("x-github-delivery")),
            Scheme::Gitlab => (given("x-gitlab-event"), given("idempotency-key").or_else(|| given("webhook-id"))),
            Scheme::Stripe => (field("type"), field("id")),
            Scheme::Shopify => (given("x-shopify-topic"), given("x-shopify-webhook-id")),
            Scheme::Slack => (field("event.type"), field("event_id")),
            Scheme::Standard => (relayed("qlane-type").or_else(|| field("type")), given("webhook-id")),
            Scheme::Token => (None, given("idempotency-key")),
        };
        let key = if scheme == Scheme::Standard { relayed("qlane-key") } else { None };
        let [key, kind, delivery] = [key, kind, delivery]
            .map(|label| label.filter(|text| !text.is_empty()).map(|text| text::bounded_key(&text)));
        Self { key, kind, delivery }
    }
}

/// What Slack wants back when it tries a URL out.
pub fn slack_challenge(body: &[u8]) -> Option<String> {
    fields::json_field(body, "type").ok().filter(|kind| kind == "url_verification")?;
    fields::json_field(body, "challenge").ok()
}

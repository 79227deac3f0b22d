//! How output shows a value that may be a secret. Only `export --with-secrets` prints one.

use sha2::{Digest, Sha256};

pub const HIDDEN: &str = "***";
/// A word in a URL that is this long, and is not all lower-case letters, is taken for a token.
const SHORTEST_TOKEN: usize = 20;
const CREDENTIAL_WORDS: [&str; 7] = ["auth", "code", "key", "pass", "secret", "sig", "token"];

/// Eight hex digits that tell texts apart, and are too few to give a token away.
pub fn fingerprint(text: &str) -> String {
    Sha256::digest(text).iter().take(4).map(|byte| format!("{byte:02x}")).collect()
}

pub fn is_fingerprint(text: &str) -> bool {
    text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A URL's scheme and server, and the rest.
pub(super) fn split_url(url: &str) -> (&str, &str) {
    let server = url.find("://").map_or(0, |at| at + "://".len());
    url.split_at(url[server..].find(['/', '?', '#']).map_or(url.len(), |at| server + at))
}

/// Whether [`hide_url`] made it.
pub fn is_hidden_url(url: &str) -> bool {
    split_url(url).1.strip_prefix('/').and_then(|path| path.strip_prefix(HIDDEN)).is_some_and(is_fingerprint)
}

/// A URL with a fingerprint in place of its path and query, either of which may be a webhook's token.
pub fn hide_url(url: &str) -> String {
    match split_url(url) {
        (origin, rest) if rest.len() > 1 && !is_hidden_url(url) => format!("{origin}/{HIDDEN}{}", fingerprint(url)),
        _ => url.to_owned(),
    }
}

/// Whether an `--http` URL looks as if it lets its holder in, as a chat's webhook does. Most do not, and are shown.
pub fn has_token(url: &str) -> bool {
    let rest = split_url(url).1;
    let is_token = |word: &str| {
        word.len() >= SHORTEST_TOKEN && word.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
    };
    let parameters = rest.split(['?', '&']).skip(1).filter_map(|pair| pair.split_once('='));
    let mut names = parameters.map(|(name, _)| name.to_ascii_lowercase());
    rest.split(|c: char| !c.is_ascii_alphanumeric() && !"-_%".contains(c)).any(is_token)
        || names.any(|name| CREDENTIAL_WORDS.iter().any(|word| name.contains(word)))
}

pub fn hide_token_in(url: &str) -> String {
    if has_token(url) { hide_url(url) } else { url.to_owned() }
}

/// `Name: ***`.
pub fn hide_header(line: &str) -> String {
    format!("{}: {HIDDEN}", line.split_once(':').map_or("", |(name, _)| name.trim()))
}

//! Small rules about users' text: limits, names, and making it safe to show.

use std::borrow::Cow;

use super::{Error, Result};

pub const MAX_PAYLOAD: usize = 16 << 20;
pub const MAX_FIELD: usize = 1024;
pub const MAX_NAME: usize = 128;
/// The most characters kept of a handler's reason for failing.
pub const MAX_ERROR: usize = 1000;
pub const RESERVED_PREFIX: &str = "qlane.";

pub fn check_name(noun: &str, name: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    if name.is_empty() || name.len() > MAX_NAME || !name.chars().all(allowed) {
        return Err(Error::usage(format!("'{}' is not a valid {noun} name", shorten(name, 40)))
            .hint(format!("use 1 to {MAX_NAME} letters, digits, '.', '_' or '-'")));
    }
    if name.starts_with(RESERVED_PREFIX) {
        return Err(
            Error::usage(format!("names that start with '{RESERVED_PREFIX}' are reserved")).hint("choose another name")
        );
    }
    Ok(())
}

/// Checks a key, dedup key, type or route field.
pub fn check_field(what: &str, value: &str) -> Result<()> {
    let problem = if value.is_empty() {
        "is empty".to_owned()
    } else if value.len() > MAX_FIELD {
        format!("has {} bytes", value.len())
    } else if value.contains('\0') {
        "contains a NUL byte".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::usage(format!("the {what} {problem}")).hint(format!("give 1 to {MAX_FIELD} bytes, without NUL")))
}

pub fn payload_too_large() -> Error {
    Error::usage("the payload is over the limit of 16 MiB").hint("keep large data in a file and enqueue its path")
}

/// At most `limit` characters, the last being an ellipsis if any were cut.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    let mut starts = text.char_indices().map(|(index, _)| index).skip(limit.saturating_sub(1));
    match (starts.next(), starts.next()) {
        (Some(end), Some(_)) => format!("{}…", &text[..end]).into(),
        _ => text.into(),
    }
}

/// The start of some bytes as text, without decoding more than is shown.
pub fn preview(bytes: &[u8], limit: usize) -> String {
    shorten(&String::from_utf8_lossy(&bytes[..bytes.len().min(limit * 4 + 4)]), limit).into_owned()
}

/// Spells out characters that would move the cursor, recolour or reorder a terminal's text.
pub fn escape(text: &str) -> Cow<'_, str> {
    let harmful = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(harmful) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if harmful(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe.into()
}

/// Like [`escape`], but keeps line ends and tabs.
pub fn escape_lines(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(escape).collect::<Vec<_>>().join("\t");
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// Any text as a key: itself if it fits, and otherwise its start and its hash.
pub fn bounded_key(text: &str) -> String {
    use sha2::Digest;
    if text.len() <= MAX_FIELD && !text.contains('\0') {
        return text.to_owned();
    }
    let hash: String = sha2::Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{} {hash}", shorten(text, 100).replace('\0', ""))
}

/// One shell word.
pub fn quote(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).unwrap_or(word.into())
}

/// "1 message", "2 messages".
pub fn plural(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

pub fn is_glob(pattern: &str) -> bool {
    pattern.contains(['*', '?'])
}

/// Whether `name` is the name `pattern`, or fits it as a glob of `*` and `?`.
pub fn matches(pattern: &str, name: &str) -> bool {
    let Some(first_wildcard) = pattern.find(['*', '?']) else { return pattern == name };
    // Compiling a glob is slow, and most names differ from it before its first wildcard.
    name.starts_with(&pattern[..first_wildcard]) && wildmatch::WildMatch::new(pattern).matches(name)
}

/// A field's name without the differences that spreadsheets bring: case, spaces and dashes.
pub fn loose(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortening_counts_characters() {
        assert_eq!(shorten("Zoë", 3), "Zoë");
        assert_eq!(shorten("Zoë!", 3), "Zo…");
    }

    #[test]
    fn escaping_leaves_nothing_for_a_terminal_to_obey() {
        assert_eq!(escape("a\x1b[2J\n\u{202e}é"), "a\\u{1b}[2J\\n\\u{202e}é");
        assert_eq!(escape_lines("a\tb\r\nc"), "a\tb\\r\nc");
    }
}

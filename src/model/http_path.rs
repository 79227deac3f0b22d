//! `--http-path`: the part of a request's URL that names its message.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Error, Message, Result, choice::choice, template};

choice!(Part { Key = "key", Type = "type", Id = "id" });

/// What comes before a column of a published instance's key.
const KEY_COLUMN: &str = "key.";

/// Everything but RFC 3986's unreserved characters, so that a value is text wherever it stands.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

fn part(name: &str) -> Result<Part> {
    name.parse().map_err(|_| template::unknown(name, Part::ALL.iter().map(|part| part.word())))
}

pub fn check(path: &str) -> Result<()> {
    if path.contains(|c: char| c == '#' || c.is_whitespace() || c.is_control()) {
        return Err(Error::usage("--http-path has a space, a # or a control character").hint("write it as %20 or %23"));
    }
    let known = |name: &str| if name.starts_with(KEY_COLUMN) { Ok(Part::Key) } else { part(name) };
    template::fill(path, |name| known(name).map(|_| String::new())).map(drop)
}

/// The columns that the path names as `{key.COLUMN}`.
pub fn key_columns(path: &str) -> Vec<String> {
    let columns = std::cell::RefCell::new(Vec::new());
    // A path that cannot be filled in has been refused.
    let _ = template::fill(path, |name| {
        columns.borrow_mut().extend(name.strip_prefix(KEY_COLUMN).map(str::to_owned));
        Ok(String::new())
    });
    columns.take()
}

/// The URL with the path added after its own, and before its query. One `/` stands between the two.
pub fn url_for(url: &str, path: &str, message: &Message) -> Result<String> {
    let added = template::fill(path, |name| value(name, message))?;
    let (added_path, added_query) = added.split_once('?').unwrap_or((&added, ""));
    let url = url.split('#').next().unwrap_or(url);
    let (base, query) = url.split_once('?').unwrap_or((url, ""));

    let mut whole = base.to_owned();
    if !added_path.is_empty() {
        whole = format!("{}/{}", base.trim_end_matches('/'), added_path.trim_start_matches('/'));
    }
    let queries: Vec<_> = [query, added_query].into_iter().filter(|query| !query.is_empty()).collect();
    if !queries.is_empty() {
        whole = format!("{whole}?{}", queries.join("&"));
    }
    Ok(whole)
}

fn value(name: &str, message: &Message) -> Result<String> {
    let value = if let Some(column) = name.strip_prefix(KEY_COLUMN) {
        let mut key = message.header.change().into_iter().flat_map(|change| &change.key);
        key.find(|(own, _)| own.eq_ignore_ascii_case(column)).map(|(_, value)| value.clone())
    } else {
        match part(name)? {
            Part::Key => message.header.key.clone(),
            Part::Type => message.header.kind.clone(),
            Part::Id => Some(message.id().to_string()),
        }
    };
    match value.as_deref() {
        None | Some("") => Err(Error::usage(format!("--http-path needs a {name}, and the message has none"))),
        // Servers resolve these even when they are percent-encoded.
        Some(dots @ ("." | "..")) => Err(Error::usage(format!("the {name} '{dots}' would name another path"))),
        Some(text) => Ok(utf8_percent_encode(text, RESERVED).to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_goes_after_the_urls_own_and_never_into_its_host() {
        let mut message = Message::default();
        message.header.key = Some("a/b?c@é".to_owned());
        for (url, path, whole) in [
            ("http://h", "{key}", "http://h/a%2Fb%3Fc%40%C3%A9"),
            ("http://h/v1/", "/users/{id}", "http://h/v1/users/0"),
            ("http://h/v1?t=1", "x?id={id}", "http://h/v1/x?t=1&id=0"),
            ("http://h/v1#part", "?id={id}", "http://h/v1?id=0"),
        ] {
            assert_eq!(url_for(url, path, &message).unwrap(), whole);
        }
    }
}

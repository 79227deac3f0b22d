//! Reads named fields out of a JSON or XML payload, to make a key. Values keep their own digits.

use std::{borrow::Cow, fmt};

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

pub use super::text::loose;
use super::{
    Error, Result, nearest,
    xml::{self, Content},
};

/// The members of one JSON object, in order, with their values unparsed.
pub struct Members<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Name<'a>(#[serde(borrow)] Cow<'a, str>);
        struct Collect;

        impl<'de> Visitor<'de> for Collect {
            type Value = Members<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a JSON object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut members = Vec::with_capacity(8);
                while let Some((Name(name), value)) = map.next_entry()? {
                    members.push((name, value));
                }
                Ok(Members(members))
            }
        }

        deserializer.deserialize_map(Collect)
    }
}

impl<'a> Members<'a> {
    pub fn parse(json: &'a [u8]) -> Option<Self> {
        serde_json::from_str(std::str::from_utf8(json).ok()?.trim_start_matches('\u{feff}')).ok()
    }

    /// By exact name, else in another letter case, else with spaces or dashes for underscores.
    /// The last of two equal names wins, as it does for most programs that read the payload.
    fn get(&self, name: &str) -> Option<&'a RawValue> {
        let find = |same: &dyn Fn(&str) -> bool| self.0.iter().rev().find(|(found, _)| same(found)).map(|(_, v)| *v);
        find(&|found| found == name)
            .or_else(|| find(&|found| found.to_lowercase() == name.to_lowercase()))
            .or_else(|| find(&|found| loose(found) == loose(name)))
    }

    fn at(&self, path: &str) -> Option<&'a RawValue> {
        self.get(path).or_else(|| {
            let (outer, rest) = path.split_once('.')?;
            Members::parse(self.get(outer)?.get().as_bytes())?.at(rest)
        })
    }
}

/// A string's own text; any other value as it was written.
pub fn text_of(value: &RawValue) -> Cow<'_, str> {
    let raw = value.get();
    match raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.into(),
        Some(_) => serde_json::from_str::<String>(raw).map_or(raw.into(), Cow::Owned),
        None => raw.into(),
    }
}

/// Why a payload yields no key.
#[derive(Debug)]
pub enum KeyError {
    /// A field is absent, null or empty, or the payload is of a kind that has no fields.
    Missing { problem: String, near: Option<String> },
    /// The payload may well name a key, but it cannot be read.
    Unreadable(String),
}

impl KeyError {
    fn missing(problem: String) -> Self {
        Self::Missing { problem, near: None }
    }

    /// `option` names the setting that asked for the fields.
    pub fn refusal(self, option: &str, paths: &[String]) -> Error {
        let refuse = |problem| Error::usage(format!("{problem}, which {option} {} needs", paths.join(",")));
        match self {
            Self::Missing { problem, near: Some(near) } => refuse(problem).hint(format!("it has '{near}'")),
            Self::Missing { problem, near: None } | Self::Unreadable(problem) => refuse(problem),
        }
    }
}

/// The values of the fields, joined by commas.
pub fn key_from(payload: &[u8], paths: &[String]) -> Result<String, KeyError> {
    let values = match Members::parse(payload) {
        Some(members) => paths.iter().map(|path| json_value(&members, path)).collect::<Result<_, _>>()?,
        None => xml_values(payload, paths)?,
    };
    match (&values[..], paths) {
        ([value], [path]) if value.is_empty() => Err(KeyError::missing(holds_no_text(path))),
        ([value], _) => Ok(value.to_string()),
        _ => {
            Ok(values.iter().map(|value| value.replace('\\', "\\\\").replace(',', "\\,")).collect::<Vec<_>>().join(","))
        }
    }
}

/// One field of a JSON object: a string's own text, and any other value as JSON.
pub fn json_field(record: &[u8], path: &str) -> Result<String, KeyError> {
    let members = Members::parse(record).ok_or_else(|| KeyError::missing("it is not a JSON object".to_owned()))?;
    match members.at(path) {
        Some(value) if value.get().starts_with(['{', '[']) => Ok(value.get().to_owned()),
        _ => json_value(&members, path).map(Cow::into_owned),
    }
}

fn holds_no_text(path: &str) -> String {
    format!("the field '{path}' holds no text or number")
}

fn json_value<'a>(members: &Members<'a>, path: &str) -> Result<Cow<'a, str>, KeyError> {
    match members.at(path) {
        None => Err(KeyError::Missing {
            problem: format!("the payload has no field '{path}'"),
            near: nearest(path, members.0.iter().map(|(name, _)| name)),
        }),
        Some(value) if value.get() == "null" => Err(KeyError::missing(holds_no_text(path))),
        Some(value) if value.get().starts_with(['{', '[']) => Err(KeyError::Unreadable(holds_no_text(path))),
        Some(value) => Ok(text_of(value)),
    }
}

fn xml_values(payload: &[u8], paths: &[String]) -> Result<Vec<Cow<'static, str>>, KeyError> {
    let document = xml::decode(payload).ok_or_else(|| neither_json_nor_xml(payload))?;
    let found = document
        .and_then(|document| xml::find(&document, paths))
        .map_err(|cause| KeyError::Unreadable(format!("the payload is not well-formed XML ({cause})")))?;
    let value = |(content, path): (_, &String)| match content {
        Some(Content::Text(text)) => Ok(Cow::Owned(text)),
        Some(Content::Elements) => Err(KeyError::Unreadable(holds_no_text(path))),
        Some(Content::Entity(name)) => {
            Err(KeyError::Unreadable(format!("the element '{path}' holds the entity &{name}; in place of plain text")))
        }
        None => Err(KeyError::missing(format!("the payload has no element '{path}'"))),
    };
    found.into_iter().zip(paths).map(value).collect()
}

fn neither_json_nor_xml(payload: &[u8]) -> KeyError {
    let json = payload.strip_prefix("\u{feff}".as_bytes()).unwrap_or(payload);
    if !json.trim_ascii_start().starts_with(b"{") {
        return KeyError::missing("the payload is not a JSON object or XML".to_owned());
    }
    let cause =
        serde_json::from_slice::<IgnoredAny>(json).map_or_else(|cause| cause.to_string(), |_| "not UTF-8".to_owned());
    KeyError::Unreadable(format!("the payload is not a JSON object ({cause})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(payload: &str, paths: &str) -> Option<String> {
        key_from(payload.as_bytes(), &paths.split(',').map(String::from).collect::<Vec<_>>()).ok()
    }

    #[test]
    fn numbers_and_strings_agree_and_keep_their_digits() {
        assert_eq!(key(r#"{"a":{"b":7}}"#, "a.b"), key(r#"{"a":{"b":"\u0037"}}"#, "a.b"));
        assert_eq!(key(r#"{"a":12345678901234567890123}"#, "a").unwrap(), "12345678901234567890123");
    }

    #[test]
    fn the_exact_name_comes_first() {
        assert_eq!(key(r#"{"user":1,"USER":2}"#, "user").unwrap(), "1");
        assert_eq!(key(r#"{"User ID":3}"#, "user_id").unwrap(), "3");
        assert_eq!(key(r#"{"a.b":4}"#, "a.b").unwrap(), "4");
    }

    #[test]
    fn different_values_never_share_a_key() {
        assert_ne!(key(r#"{"a":"x,y","b":"z"}"#, "a,b"), key(r#"{"a":"x","b":"y,z"}"#, "a,b"));
    }

    #[test]
    fn a_field_without_a_value_is_refused() {
        for payload in [r#"{"a":null}"#, r#"{"a":""}"#, r#"{"a":[1]}"#, "{}", "[1]", "a"] {
            assert_eq!(key(payload, "a"), None, "{payload}");
        }
    }
}

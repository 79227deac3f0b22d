//! Reads named fields out of a JSON payload, to make a key. Values keep their own digits.

use std::{borrow::Cow, fmt};

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Error, Result, nearest};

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

/// A field's name without the differences that spreadsheets bring: case, spaces and dashes.
pub fn loose(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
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

/// The values of the fields, joined by commas. `option` names the setting that asked for them.
pub fn key_from(payload: &[u8], paths: &[String], option: &str) -> Result<String> {
    let refuse = |problem: String| Error::usage(format!("{problem}, which {option} {} needs", paths.join(",")));
    let members = Members::parse(payload).ok_or_else(|| {
        let looks_like_one = payload.trim_ascii_start().starts_with(b"{");
        let cause = serde_json::from_slice::<IgnoredAny>(payload).err().filter(|_| looks_like_one);
        refuse(format!(
            "the payload is not a JSON object{}",
            cause.map_or(String::new(), |cause| format!(" ({cause})"))
        ))
    })?;
    let mut key = String::new();
    for (index, path) in paths.iter().enumerate() {
        let Some(value) = members.at(path) else {
            let error = refuse(format!("the payload has no field '{path}'"));
            return Err(match nearest(path, members.0.iter().map(|(name, _)| name)) {
                Some(near) => error.hint(format!("it has '{near}'")),
                None => error,
            });
        };
        if value.get().starts_with(['n', '{', '[']) || (paths.len() == 1 && value.get() == "\"\"") {
            return Err(refuse(format!("the field '{path}' holds no text or number")));
        }
        if index > 0 {
            key.push(',');
        }
        match paths.len() {
            1 => key.push_str(&text_of(value)),
            _ => key.push_str(&text_of(value).replace('\\', "\\\\").replace(',', "\\,")),
        }
    }
    Ok(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(payload: &str, paths: &str) -> Option<String> {
        key_from(payload.as_bytes(), &paths.split(',').map(String::from).collect::<Vec<_>>(), "-").ok()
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

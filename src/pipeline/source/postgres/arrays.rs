//! Turns the text of an array into JSON, in which each element is what a single value would be, and back.

use std::{iter::Peekable, str::Chars};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::value::RawValue;

use super::scalar::Scalar;
use crate::pipeline::values::{self, Cell};

/// `None` if the text is not an array's, as when the column's type has just changed.
pub fn to_json(text: &str, element: Scalar) -> Option<String> {
    // Bounds that do not start at 1 come first, as in `[0:1]={7,8}`.
    let text = if text.starts_with('[') { text.split_once('=')?.1 } else { text };
    let mut chars = text.chars().peekable();
    chars.next_if_eq(&'{')?;
    let mut json = String::from("[");
    while let Some(&next) = chars.peek() {
        match next {
            '{' | '}' => json.push(if chars.next() == Some('{') { '[' } else { ']' }),
            _ if chars.next_if_eq(&element.delimiter()).is_some() => json.push(','),
            _ => json += &element_json(read_element(&mut chars, element.delimiter()).as_deref(), element),
        }
    }
    Some(json)
}

/// `None` is a NULL.
fn read_element(chars: &mut Peekable<Chars>, delimiter: char) -> Option<String> {
    let mut text = String::new();
    if chars.next_if_eq(&'"').is_none() {
        text.extend(std::iter::from_fn(|| chars.next_if(|c| *c != delimiter && *c != '}')));
        return (text != "NULL").then_some(text);
    }
    while let Some(next) = chars.next().filter(|c| *c != '"') {
        text.extend(if next == '\\' { chars.next() } else { Some(next) });
    }
    Some(text)
}

fn element_json(text: Option<&str>, element: Scalar) -> String {
    let cell = element.cell(text);
    let is_json = |text: &str| serde_json::from_str::<&RawValue>(text).is_ok();
    match (element, &cell) {
        (_, Cell::Null) => "null".to_owned(),
        (Scalar::Bool, _) => (cell == Cell::Integer(1)).to_string(),
        (_, Cell::Integer(_) | Cell::Real(_)) => text.unwrap_or_default().to_owned(),
        (Scalar::Decimal | Scalar::Json, Cell::Text(text)) if is_json(text) => text.clone(),
        _ => serde_json::Value::from(cell.to_string()).to_string(),
    }
}

/// The text of the array that [`to_json`] made this of.
pub fn from_json(json: &str, element: Scalar) -> Option<String> {
    let item = |item: &&RawValue| {
        let text = match item.get() {
            "null" => return Some("NULL".to_owned()),
            whole if element == Scalar::Json => whole.to_owned(),
            inner if inner.starts_with('[') => return from_json(inner, element),
            other => serde_json::from_str(other).unwrap_or_else(|_| other.to_owned()),
        };
        let bytes = if element == Scalar::Bytes { BASE64_STANDARD.decode(&text).ok() } else { None };
        let text = bytes.map_or(text, |bytes| format!(r"\x{}", values::hex(&bytes)));
        Some(format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"")))
    };
    let items = serde_json::from_str::<Vec<&RawValue>>(json).ok()?.iter().map(item).collect::<Option<Vec<_>>>()?;
    Some(format!("{{{}}}", items.join(&element.delimiter().to_string())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_element_is_converted_as_a_single_value_is() {
        for (text, element, json) in [
            ("{}", Scalar::Integer, "[]"),
            ("[0:1][1:2]={{1,NULL},{3,4}}", Scalar::Integer, "[[1,null],[3,4]]"),
            (r#"{a,"NULL","b,\"c\\",""}"#, Scalar::Text, r#"["a","NULL","b,\"c\\",""]"#),
            ("{1.50,NaN,12345678901234567890}", Scalar::Decimal, r#"[1.50,"NaN",12345678901234567890]"#),
            ("{t,f}", Scalar::Bool, "[true,false]"),
            (r#"{"\\x00ff"}"#, Scalar::Bytes, r#"["AP8="]"#),
            (r#"{"2026-03-01 13:30:00+00"}"#, Scalar::Timestamp, r#"["2026-03-01T13:30:00Z"]"#),
            (r#"{"{\"a\": [1]}","[2]"}"#, Scalar::Json, r#"[{"a": [1]},[2]]"#),
            ("{(1,1),(0,0);(2,2),(0,0)}", Scalar::Box, r#"["(1,1),(0,0)","(2,2),(0,0)"]"#),
        ] {
            assert_eq!(to_json(text, element).as_deref(), Some(json));
            let again = to_json(&from_json(json, element).unwrap(), element).unwrap();
            // The server reads `true` as it does `t`, and never writes it.
            assert!(again == json || element == Scalar::Bool, "{again}");
        }
    }
}

//! A publication as XML on one line, with an element for each field.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::publication::{FieldValue, Publication};
use crate::{
    model::Body,
    pipeline::{graph::Part, values::Cell},
};

/// Whether XML 1.0 can hold a character. It has no escape for those that it cannot.
fn is_writable(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

/// White space is escaped too, since a parser would otherwise change it.
fn escape(text: &str) -> String {
    quick_xml::escape::escape(text).replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;")
}

/// A name that XML does not allow is made into one that it does, and kept in a `name` attribute.
fn element(name: &str, attributes: &str, content: &str) -> String {
    let is_letter = |c: char| c.is_ascii_alphabetic() || c == '_' || (('À'..='ž').contains(&c) && c.is_alphabetic());
    let mut tag: String =
        name.chars().map(|c| if is_letter(c) || c.is_ascii_digit() || "-.".contains(c) { c } else { '_' }).collect();
    if !tag.starts_with(is_letter) {
        tag.insert(0, '_');
    }
    let original = if tag == name {
        String::new()
    } else {
        format!(" name=\"{}\"", escape(&name.replace(|c| !is_writable(c), "\u{fffd}")))
    };
    format!("<{tag}{original}{attributes}>{content}</{tag}>")
}

fn cell(name: &str, value: &Cell) -> String {
    const BASE64: &str = " encoding=\"base64\"";
    match value {
        Cell::Null => element(name, " null=\"true\"", ""),
        Cell::Blob(_) => element(name, BASE64, &value.to_string()),
        Cell::Text(text) if !text.chars().all(is_writable) => element(name, BASE64, &BASE64_STANDARD.encode(text)),
        _ => element(name, "", &escape(&value.to_string())),
    }
}

fn group<'a>(name: &str, cells: impl Iterator<Item = (&'a str, &'a Cell)>) -> String {
    element(name, "", &cells.map(|(name, value)| cell(name, value)).collect::<String>())
}

fn part(name: &str, value: &Part) -> String {
    match value {
        Part::Cell(value) | Part::Json(value) => cell(name, value),
        Part::Bool(value) => element(name, "", &value.to_string()),
        Part::Row(row) => element(name, "", &row.fields().map(|(name, value)| part(name, &value)).collect::<String>()),
        Part::Rows(rows) => {
            element(name, "", &rows.iter().map(|row| part("row", &Part::Row(*row))).collect::<String>())
        }
    }
}

pub fn render(publication: &Publication, body: Body) -> String {
    let Publication { object, profile, op, version, data, .. } = publication;
    let field = |(name, value): &(&str, FieldValue)| value.with_part(|value| part(name, value));
    let data = data.as_ref().map_or_else(
        || cell("data", &Cell::Null),
        |data| element("data", "", &data.fields.iter().map(field).collect::<String>()),
    );
    let root = match body {
        Body::Data => data,
        Body::Message => {
            let parts = [
                element("object", "", &object.name),
                element("profile", "", &profile.name),
                element("op", "", op.word()),
                group("key", publication.key_fields()),
                element("version", "", &version.to_string()),
                data,
            ];
            element("message", "", &parts.concat())
        }
    };
    format!(r#"<?xml version="1.0" encoding="UTF-8"?>{root}"#)
}

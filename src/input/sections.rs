//! Reads a TOML file of `[[kind]]` tables, and says on which line anything is wrong.

use std::io::Read;

use serde::de::DeserializeOwned;
use toml::{Table, Value, de::DeTable};

use super::text::{self, unreadable};
use crate::model::{Error, Result, key_of, nearest, text::shorten};

/// Room for tens of thousands of queues.
const MAX_SIZE: u64 = 4 << 20;
/// The most keys, list items and tables. Each can take a kilobyte to parse, however short its text.
const MAX_ITEMS: usize = 250_000;

/// One table of the file.
pub struct Section {
    pub kind: String,
    pub line: u64,
    /// In the file's order, each with its line.
    pub fields: Vec<(String, Value, u64)>,
}

pub fn read(source: impl Read) -> Result<Vec<Section>> {
    let (source, read_as) = text::open(source, None)?;
    let mut bytes = Vec::new();
    if source.take(MAX_SIZE + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_SIZE {
        return Err(too_large("4 MiB"));
    }
    read_as.check(1, &bytes).map_err(|error| error.hint("save it as UTF-8"))?;
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    if count_items(&text) > MAX_ITEMS {
        return Err(too_large("250,000 keys and values"));
    }
    let starts: Vec<_> = text.match_indices('\n').map(|(index, _)| index + 1).collect();
    let line_of = |offset: usize| starts.partition_point(|start| *start <= offset) as u64 + 1;
    let malformed = |error: toml::de::Error| {
        let start = error.span().map_or(0, |span| span.start);
        let rest = text.get(start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        let (cause, hint) = match error.message() {
            // TOML takes any bare word that starts with t or f for a misspelled one.
            cause if cause.starts_with("invalid boolean") => {
                (cause, "write text in quotes, a number in digits, or true or false")
            }
            _ if rest.contains('\u{a0}') => ("it has a no-break space", "replace it with a plain space"),
            cause => (cause, "`qlane export` prints an example"),
        };
        Error::usage(format!("it is not valid TOML: {cause}")).hint(hint).on_line(line_of(start))
    };
    // The text is parsed twice: once for the values, and once for where they are.
    let mut values = text.parse::<Table>().map_err(malformed)?;
    let places = DeTable::parse(&text).map_err(malformed)?;
    let mut sections = Vec::new();
    for (kind, place) in places.get_ref() {
        let tables = match values.remove(kind.get_ref().as_ref()) {
            Some(Value::Array(tables)) => {
                tables.into_iter().zip(place.get_ref().as_array().into_iter().flatten()).collect()
            }
            single => Vec::from_iter(single.map(|table| (table, place))),
        };
        for (table, place) in tables {
            let line = line_of(place.span().start);
            let kind = key_of(kind.get_ref());
            let (Value::Table(mut table), Some(keys)) = (table, place.get_ref().as_table()) else {
                let refusal = Error::usage(format!("'{}' stands outside any definition", shorten(&kind, 60)));
                return Err(refusal.hint("put a heading such as [[queue]] above it").on_line(line));
            };
            let field = |key: &toml::Spanned<toml::de::DeString>| {
                Some((key.get_ref().to_string(), table.remove(key.get_ref().as_ref())?, line_of(key.span().start)))
            };
            let mut fields: Vec<_> = keys.keys().filter_map(field).collect();
            fields.sort_by_key(|(.., line)| *line);
            sections.push(Section { kind, line, fields });
        }
    }
    sections.sort_by_key(|section| section.line);
    Ok(sections)
}

/// Counts the punctuation that begins a key, a list item or a table. This builds nothing in memory.
fn count_items(text: &str) -> usize {
    use toml_parser::lexer::TokenKind::{Comma, Dot, Equals, LeftCurlyBracket, LeftSquareBracket};
    let tokens = toml_parser::Source::new(text).lex();
    tokens.filter(|token| matches!(token.kind(), Comma | Dot | Equals | LeftCurlyBracket | LeftSquareBracket)).count()
}

fn too_large(limit: &str) -> Error {
    Error::usage(format!("it is over the limit of {limit}"))
        .hint("check that it is the file of definitions, or split it and apply each part without --prune")
}

pub fn unknown(what: &str, name: &str, known: &[String]) -> Error {
    let hint = nearest(name, known)
        .map_or(format!("there are {}", known.join(", ")), |near| format!("did you mean '{near}'?"));
    Error::usage(format!("{what} '{}'", shorten(name, 60))).hint(hint)
}

/// A scalar as it was meant, without TOML's quotes.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Other shapes that a person may have meant a value to have.
fn other_shapes(key: &str, value: &Value) -> Vec<Value> {
    let list = |items: Vec<String>| Value::Array(items.into_iter().map(Value::String).collect());
    match value {
        Value::String(text) => {
            let has_commas_of_its_own = ["header", "attr", "field", "fixed", "child"].contains(&key);
            let items = if has_commas_of_its_own {
                vec![text.clone()]
            } else {
                text.split(',').map(|item| item.trim().to_owned()).collect()
            };
            [text.parse().ok().map(Value::Integer), text.parse().ok().map(Value::Boolean), Some(list(items))]
                .into_iter()
                .flatten()
                .collect()
        }
        Value::Table(_) | Value::Array(_) if key == "extra" => {
            serde_json::to_string(value).into_iter().map(Value::String).collect()
        }
        Value::Table(pairs) => {
            let separator = if key == "header" { ": " } else { "=" };
            vec![list(pairs.iter().map(|(name, value)| format!("{name}{separator}{}", plain(value))).collect())]
        }
        Value::Array(items) if key == "command" => {
            vec![Value::Table(Table::from_iter([("args".to_owned(), list(items.iter().map(plain).collect()))]))]
        }
        Value::Array(items) => vec![list(items.iter().map(plain).collect())],
        scalar => vec![Value::String(plain(scalar)), list(vec![plain(scalar)])],
    }
}

impl Section {
    /// Reads the table as a `T` whose keys are `keys`. They may be in any letter case, with dashes or underscores.
    pub fn to<T: DeserializeOwned>(&self, keys: &[String]) -> Result<T> {
        let kind = &self.kind;
        let mut table = Table::new();
        for (written, value, line) in &self.fields {
            let key = key_of(written);
            if !keys.contains(&key) {
                let mut error = unknown(&format!("a {kind} has no key"), written, keys);
                if value.is_table() && nearest(written, keys).is_none() {
                    error = error.hint(format!("write [[{kind}]], and under it: name = \"{}\"", shorten(written, 60)));
                }
                return Err(error.on_line(*line));
            }
            if table.insert(key, value.clone()).is_some() {
                return Err(Error::usage(format!("'{written}' is given twice")).hint("keep one").on_line(*line));
            }
        }
        // An error does not name its key, so the key is found by what leaving it out changes.
        let problem = |table: &Table| table.clone().try_into::<T>().err().map(|error| error.message().to_owned());
        let mut reshaped = Vec::new();
        while let Some(message) = problem(&table) {
            let with = |key: &str, value: Option<Value>| {
                let mut changed = table.clone();
                // A value keeps its place. At the end it could hide behind another mistake, and seem mended.
                match value {
                    Some(value) => changed.insert(key.to_owned(), value),
                    None => changed.remove(key),
                };
                changed
            };
            let removes_problem = |changed: &Table| {
                problem(changed).is_none_or(|now| now != message && !now.starts_with("missing field"))
            };
            let blamed = self
                .fields
                .iter()
                .map(|(key, _, line)| (key_of(key), *line))
                .find(|(key, _)| removes_problem(&with(key, None)));
            let Some((key, line)) = blamed else {
                let message = if message.starts_with("no variant") { "it names no queue or service" } else { &message };
                return Err(Error::usage(format!("this {kind} is not usable: {message}"))
                    .hint("`qlane export` prints an example")
                    .on_line(self.line));
            };
            let without = problem(&with(&key, None));
            // Each value gets one chance, so that the loop ends.
            let shapes = if reshaped.contains(&key) { Vec::new() } else { other_shapes(&key, &table[&key]) };
            let mut others = shapes.into_iter().map(|value| with(&key, Some(value)));
            table = others.find(|changed| problem(changed) == without).ok_or_else(|| {
                Error::usage(format!("'{key}' is not usable: {message}"))
                    .hint(format!("it is like --{key} in `qlane {kind} add --help`"))
                    .on_line(line)
            })?;
            reshaped.push(key);
        }
        Ok(table.try_into().map_err(anyhow::Error::from)?)
    }
}

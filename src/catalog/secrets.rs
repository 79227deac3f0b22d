//! Where a definition's table has secrets, and the variable that stands for each.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::toml_file::Tables;
use crate::{
    input::sections::plain,
    model::{Document, Group, Watch, address, key_of, secret},
};

pub const PREFIX: &str = "QLANE_SECRET_";
/// The one key of the table that stands in for a secret.
pub const FROM_ENV: &str = "from-env";
/// The key of [`Watch::tag`]. A file has the tag only inside a variable's name.
pub const TAG: &str = "tag";

/// Values by the names of their variables.
pub type Secrets = BTreeMap<String, Value>;

/// One value that a variable can stand for.
pub struct Slot {
    pub variable: String,
    pub value: Value,
    pub kind: SlotKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SlotKind {
    Header,
    Webhook,
    /// The URL of `--http`.
    Http,
    Path,
    /// Any variable of a command but `PATH`.
    Env,
}

impl Slot {
    pub fn is_secret(&self) -> bool {
        match (self.kind, self.value.as_str()) {
            (SlotKind::Path, _) | (_, Some("")) => false,
            (SlotKind::Http, url) => url.is_some_and(secret::has_token),
            (SlotKind::Header | SlotKind::Webhook | SlotKind::Env, _) => true,
        }
    }
}

/// The definition that slots are in.
pub struct Holder {
    words: Vec<String>,
    tag: Option<String>,
}

impl Holder {
    pub fn new<'a>(noun: &str, field: impl Fn(&str) -> Option<&'a Value>) -> Self {
        let naming_keys: &[&str] = match noun {
            Watch::KIND => &["queue", "service"],
            Group::KIND => &["integration", "name"],
            _ => &["name"],
        };
        let mut words = vec![noun.to_owned()];
        for (key, value) in naming_keys.iter().filter_map(|key| Some((*key, field(key)?))) {
            // A queue and a service may have the same name.
            words.extend((key == "service").then(|| key.to_owned()));
            words.push(plain(value));
        }
        Self { words, tag: field(TAG).map(plain) }
    }

    /// It depends on no value and on no other definition. The ending tells apart `a-b` and `a_b`, and repeated names.
    fn variable(&self, item: &str, repeat: usize) -> String {
        let words = format!("{} {item}", self.words.join(" "));
        let ending = self.tag.clone().unwrap_or_else(|| secret::fingerprint(&format!("{words} {repeat}")));
        let parts = words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
        format!("{PREFIX}{}_{ending}", parts.collect::<Vec<_>>().join("_")).to_ascii_uppercase()
    }

    /// Puts what `replace` gives in each slot of one field. A field of the wrong shape is left for its reader to refuse.
    pub fn replace_in(&self, key: &str, field: &mut Value, replace: &mut impl FnMut(Slot) -> Value) {
        let mut repeats = BTreeMap::new();
        let mut fill = |item: &str, kind, value: &mut Value| {
            let repeat = repeats.entry(item.to_owned()).and_modify(|count| *count += 1).or_insert(0);
            *value = replace(Slot { variable: self.variable(item, *repeat), value: value.clone(), kind });
        };
        match key {
            "webhook" => fill(key, SlotKind::Webhook, field),
            "http" => fill(key, SlotKind::Http, field),
            "header" => {
                let Some(mut headers) = headers(field) else { return };
                for (name, value) in &mut headers {
                    fill(&format!("header {}", name.to_ascii_lowercase()), SlotKind::Header, value);
                }
                *field = header_field(headers);
            }
            "command" => {
                for pair in field.get_mut("env").and_then(Value::as_array_mut).into_iter().flatten() {
                    if let Some([Value::String(name), value]) = pair.as_array_mut().map(Vec::as_mut_slice) {
                        fill(
                            &format!("env {name}"),
                            if name == "PATH" { SlotKind::Path } else { SlotKind::Env },
                            value,
                        );
                    }
                }
            }
            _ => {}
        }
    }
}

/// Takes `"Name: value"`, `{ Name = VALUE }`, or a list of either.
fn headers(field: &Value) -> Option<Vec<(String, Value)>> {
    match field {
        Value::String(line) => address::split_header(line).map(|(name, value)| vec![(name.to_owned(), value.into())]),
        Value::Table(pairs) if pairs.keys().all(|name| key_of(name) != FROM_ENV) => {
            Some(pairs.clone().into_iter().collect())
        }
        Value::Array(items) => Some(items.iter().map(headers).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}

/// Lines if each has its value; else a table, or a table for each if a name is repeated.
fn header_field(headers: Vec<(String, Value)>) -> Value {
    if !headers.iter().any(|(_, value)| value.is_table()) {
        return headers.iter().map(|(name, value)| format!("{name}: {}", plain(value))).collect::<Vec<_>>().into();
    }
    match Table::from_iter(headers.clone()) {
        together if together.len() == headers.len() => together.into(),
        _ => headers.into_iter().map(|header| Table::from_iter([header])).collect::<Vec<_>>().into(),
    }
}

/// The tables as they are printed, with what `replace` gives in each slot.
pub fn replaced(tables: &Tables, mut replace: impl FnMut(Slot) -> Value) -> Tables {
    let mut tables = tables.clone();
    for (place, table) in &mut tables {
        let holder = Holder::new(place.noun, |key| table.get(key));
        table.retain(|key, _| key != TAG);
        table.iter_mut().for_each(|(key, field)| holder.replace_in(key, field, &mut replace));
    }
    tables
}

pub fn values(tables: &Tables) -> Secrets {
    let mut secrets = Secrets::new();
    replaced(tables, |slot| {
        secrets.insert(slot.variable, slot.value.clone());
        slot.value
    });
    secrets
}

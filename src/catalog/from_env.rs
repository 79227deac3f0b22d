//! Puts the values in place of a file's `{ from-env = "NAME" }`.

use std::{collections::BTreeSet, os::unix::ffi::OsStringExt};

use toml::Value;

use super::secrets::{FROM_ENV, Holder, PREFIX, Secrets, Slot, SlotKind, TAG};
use crate::{
    input::sections::Section,
    model::{Document, Error, Result, Watch, key_of, secret, text},
};

/// Where a file's secrets came from, by the variables that `export` would name.
#[derive(Default)]
pub struct Filled {
    /// Every slot that the file has no value in.
    pub slots: BTreeSet<String>,
    /// The stored values that were taken.
    pub kept: Secrets,
}

fn variable_in(value: &Value) -> Option<&str> {
    let table = value.as_table().filter(|table| table.len() == 1)?;
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    table.get(FROM_ENV)?.as_str().filter(is_name)
}

/// CI systems give a secret that nobody defined as an empty variable, so that counts as unset.
fn read(variable: &str, kind: SlotKind) -> Result<Option<Value>> {
    match std::env::var_os(variable).filter(|value| !value.is_empty()).map(std::ffi::OsString::into_string) {
        None => Ok(None),
        Some(Ok(text)) => Ok(Some(text.into())),
        Some(Err(bytes)) if matches!(kind, SlotKind::Env | SlotKind::Path) => Ok(Some(bytes.into_vec().into())),
        Some(Err(_)) => Err(Error::usage(format!("{variable} is not UTF-8")).hint("set it to text")),
    }
}

/// The tag of the watch whose URL this variable stands for.
fn tag_for(variable: &str) -> String {
    let ending = variable.strip_prefix(PREFIX).and_then(|rest| rest.rsplit('_').next());
    ending
        .filter(|ending| secret::is_fingerprint(ending))
        .map_or_else(|| secret::fingerprint(variable), str::to_lowercase)
}

fn field<'a>(section: &'a Section, wanted: &str) -> Option<&'a Value> {
    section.fields.iter().find(|(key, ..)| key_of(key) == wanted).map(|(_, value, _)| value)
}

fn mentions_from_env(value: &Value) -> bool {
    match value {
        Value::Table(table) => table.iter().any(|(key, inner)| key_of(key) == FROM_ENV || mentions_from_env(inner)),
        Value::Array(items) => items.iter().any(mentions_from_env),
        _ => false,
    }
}

/// Takes each value from its variable, or else from the store. `stored` is called only if that is needed.
pub fn fill(sections: &mut [Section], stored: impl Fn() -> Result<Secrets>) -> Result<Filled> {
    let (mut filled, mut secrets, mut missing) = (Filled::default(), None, Vec::new());
    let mut value_of = |slot: &Slot, variable: &str| {
        filled.slots.insert(slot.variable.clone());
        if let Some(value) = read(variable, slot.kind)? {
            return Ok(Some(value));
        }
        let secrets = match &mut secrets {
            Some(secrets) => secrets,
            none => none.insert(stored()?),
        };
        // A variable that the user has named is not in the store, which then has the value in the same slot.
        let found = secrets.get_key_value(variable).or_else(|| secrets.get_key_value(&slot.variable));
        filled.kept.extend(found.map(|(name, value)| (name.clone(), value.clone())));
        Ok::<_, Error>(found.map(|(_, value)| value.clone()))
    };
    for section in sections {
        if section.kind == Watch::KIND
            && let Some(variable) = field(section, "webhook").and_then(variable_in)
        {
            section.fields.push((TAG.to_owned(), tag_for(variable).into(), section.line));
        }
        let holder = Holder::new(&section.kind, |key| field(section, key));
        for (key, value, line) in &mut section.fields {
            let (key, mut failure) = (key_of(key), None);
            holder.replace_in(&key, value, &mut |slot| {
                let Some(variable) = variable_in(&slot.value) else { return slot.value };
                match value_of(&slot, variable) {
                    Ok(Some(value)) => return value,
                    Ok(None) => missing.push((variable.to_owned(), *line)),
                    Err(error) => failure = Some(error),
                }
                String::new().into()
            });
            if let Some(error) = failure {
                return Err(error.on_line(*line));
            }
            if key != "extra" && mentions_from_env(value) || key == "header" && value.is_table() {
                return Err(Error::usage(format!("'{}' cannot take that table", text::shorten(&key, 60)))
                    .hint("{ from-env = \"NAME\" } stands for a URL, or for the value of one header or of one variable in `env`")
                    .on_line(*line));
            }
        }
    }
    let Some((_, line)) = missing.first() else { return Ok(filled) };
    let names = Vec::from_iter(missing.iter().map(|(name, _)| name.as_str()).collect::<BTreeSet<_>>());
    Err(Error::usage(format!("neither the environment nor the store has a value for {}", names.join(", ")))
        .hint("set each as a variable, or make the file with `qlane export --with-secrets`")
        .on_line(*line))
}

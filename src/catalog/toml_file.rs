//! Every stored definition as TOML.

use std::collections::BTreeMap;

use anyhow::Context;
use toml::Table;

use super::{definition::Definition, form::Form};
use crate::{
    model::{ConfigEntry, Document, Result, key_of},
    store::Tx,
};

/// Gives `$each::<Form>` for every kind of definition. Each may refer to those before it.
macro_rules! for_every_kind {
    ($each:ident) => {{
        use $crate::{catalog::kinds, model};
        [
            $each::<kinds::group::GroupForm>,
            $each::<kinds::queue::QueueForm>,
            $each::<kinds::mapping::MappingForm>,
            $each::<model::Schedule>,
            $each::<kinds::source::SourceForm>,
            $each::<model::Object>,
            $each::<model::Profile>,
            $each::<kinds::subscriber::SubscriberDefinition>,
            $each::<model::Service>,
            $each::<model::Watch>,
            $each::<model::Alert>,
        ]
    }};
}

pub(super) use for_every_kind;

/// Where a definition stands in the file.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The position of its kind.
    section: usize,
    pub noun: &'static str,
    pub id: String,
}

pub type Tables = BTreeMap<Place, Table>;

fn add_tables<F: Form>(tx: &Tx, section: usize, tables: &mut Tables) -> Result<()> {
    let noun = F::Of::NOUN;
    for form in F::all(tx)? {
        let table = Table::try_from(&form).with_context(|| format!("cannot write a {noun} as TOML"))?;
        let table = table.into_iter().map(|(key, value)| (key_of(&key), value)).collect();
        tables.insert(Place { section, noun, id: form.label() }, table);
    }
    Ok(())
}

pub fn stored_tables(tx: &Tx) -> Result<Tables> {
    let mut tables = Tables::new();
    let config: Table = tx.list::<ConfigEntry>()?.into_iter().map(|entry| (entry.key, entry.value.into())).collect();
    if !config.is_empty() {
        tables.insert(Place { section: 0, noun: ConfigEntry::KIND, id: String::new() }, config);
    }
    for (add, section) in for_every_kind!(add_tables).into_iter().zip(1..) {
        add(tx, section, &mut tables)?;
    }
    Ok(tables)
}

/// One line, however the value nests.
pub fn assignment(key: &str, value: &toml::Value) -> String {
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    format!("{} = {value}", if is_bare { key.to_owned() } else { toml::Value::from(key).to_string() })
}

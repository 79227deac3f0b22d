//! Every definition as one TOML file: `export` writes it, and `apply` makes the database match it.

mod apply;
mod pipeline;
mod routing;
mod watching;

use std::{collections::BTreeMap, path::Path};

pub use apply::{Change, ChangeKind, Wanted};
use serde::{Serialize, de::DeserializeOwned};
use toml::Table;

use self::apply::{Entries, Pending};
use crate::{
    input::sections::Section,
    model::{Alert, ConfigEntry, Document, Object, Profile, Result, Schedule, Service, Source, Watch, key_of},
    store::Tx,
};

/// One kind of definition, in the form that the file has. Its keys are the flags of its `add` command.
trait Definition: Serialize + DeserializeOwned + Clone + PartialEq + 'static {
    const NOUN: &str;

    /// Tells it from the others of its kind.
    fn id(&self) -> String;
    fn keys() -> Vec<String>;
    fn stored(tx: &Tx) -> Result<Vec<Self>>;
    /// Adds it, or replaces the one with its id. Returns warnings.
    fn save(&self, tx: &Tx) -> Result<Vec<String>>;
    fn remove(&self, tx: &Tx) -> Result<()>;

    /// Brings one that was just read into the form that a stored one has.
    fn normalise(&mut self, _base: &Path) -> Result<()> {
        Ok(())
    }

    /// Lets go of what only one definition may hold, so that another can take it over.
    fn release(&self, _tx: &Tx) -> Result<()> {
        Ok(())
    }

    /// Another of its kind that must be saved first.
    fn follows(&self) -> Option<&str> {
        None
    }
}

type Stored = Vec<(String, Table)>;
type Reader = fn(&[&Section], &Path) -> Result<Box<dyn Pending>>;

/// A `Definition` without its type.
struct Kind {
    noun: &'static str,
    stored: fn(&Tx) -> Result<Stored>,
    read: Reader,
}

const fn kind<D: Definition>() -> Kind {
    Kind {
        noun: D::NOUN,
        stored: |tx| D::stored(tx)?.iter().map(|one| Ok((one.id(), table_of(one)?))).collect(),
        read: |sections, base| Ok(Box::new(Entries::<D>::read(sections, base)?)),
    }
}

/// Each may refer to those before it.
const KINDS: [Kind; 11] = [
    kind::<routing::GroupForm>(),
    kind::<routing::QueueForm>(),
    kind::<routing::MappingForm>(),
    kind::<Schedule>(),
    kind::<Source>(),
    kind::<Object>(),
    kind::<Profile>(),
    kind::<pipeline::SubscriberForm>(),
    kind::<Service>(),
    kind::<Watch>(),
    kind::<Alert>(),
];

fn table_of(definition: &impl Serialize) -> Result<Table> {
    let table = Table::try_from(definition).map_err(anyhow::Error::from)?;
    Ok(table.into_iter().map(|(key, value)| (key_of(&key), value)).collect())
}

fn keys(own: &[&str], more: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    own.iter().map(ToString::to_string).chain(more.into_iter().map(|key| key.to_string())).collect()
}

/// One line, however the value nests.
fn assignment(key: &str, value: &toml::Value) -> String {
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    format!("{} = {value}", if is_bare { key.to_owned() } else { toml::Value::from(key).to_string() })
}

/// Every definition, by its place in the file, its noun and its id.
fn snapshot(tx: &Tx) -> Result<BTreeMap<(usize, &'static str, String), Table>> {
    let config: Table = tx.list::<ConfigEntry>()?.into_iter().map(|entry| (entry.key, entry.value.into())).collect();
    let mut all = BTreeMap::from_iter((!config.is_empty()).then_some(((0, ConfigEntry::KIND, String::new()), config)));
    for (kind, place) in KINDS.iter().zip(1..) {
        all.extend((kind.stored)(tx)?.into_iter().map(|(id, table)| ((place, kind.noun, id), table)));
    }
    Ok(all)
}

pub fn export(tx: &Tx) -> Result<String> {
    let section = |((_, noun, _), table): ((usize, &str, String), Table)| {
        let heading = if noun == ConfigEntry::KIND { format!("[{noun}]\n") } else { format!("[[{noun}]]\n") };
        table.iter().fold(heading, |text, (key, value)| text + &assignment(key, value) + "\n")
    };
    Ok(snapshot(tx)?.into_iter().map(section).collect::<Vec<_>>().join("\n"))
}

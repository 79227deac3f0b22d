//! Makes the definitions match a file, inside one transaction, and says what that changed.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

use toml::Value;

use super::{
    changes::{self, Change},
    definition::{self, Definition},
    form::Form,
    from_env::{self, Filled},
    secrets,
    toml_file::{for_every_kind, stored_tables},
};
use crate::{
    input::{
        anchor,
        sections::{self, Section},
    },
    model::{ConfigEntry, ConfigKey, Document, Error, Result},
    store::{Store, Tx},
};

/// The file's definitions of one kind, whichever that is.
trait WantedKind {
    /// Returns warnings.
    fn apply(&self, tx: &Tx, prune: bool) -> Result<Vec<String>>;
    fn prune(&self, tx: &Tx) -> Result<()>;
}

/// Each with the line that it starts on.
struct Entries<F>(Vec<(F, u64)>);

fn noun<F: Form>() -> String {
    F::Of::NOUN.to_owned()
}

fn read_kind<F: Form>(sections: &[Section], base: &Path) -> Result<Box<dyn WantedKind>> {
    let noun = F::Of::NOUN;
    let keys = F::keys();
    let mut entries = Vec::new();
    let mut lines = HashMap::new();
    for section in sections.iter().filter(|section| section.kind == noun) {
        let mut form: F = section.to(&keys)?;
        form.normalise(base).map_err(|error| error.on_line(section.line))?;
        if let Some(first) = lines.insert(form.id(), section.line) {
            let twice = Error::usage(format!("{noun} '{}' is defined on line {first} already", form.label()));
            return Err(twice.hint("keep one of them").on_line(section.line));
        }
        entries.push((form, section.line));
    }
    sort_by_dependence(&mut entries, |(form, _)| form);
    Ok(Box::new(Entries(entries)))
}

/// Puts each after the one that it follows. A circle is cut short here, and refused when it is stored.
fn sort_by_dependence<T, F: Form>(items: &mut [T], form: impl Fn(&T) -> &F) {
    let follows: HashMap<_, _> =
        items.iter().map(&form).filter_map(|one| Some((one.id(), one.follows()?.to_owned()))).collect();
    let depth =
        |one: &F| std::iter::successors(follows.get(&one.id()), |next| follows.get(*next)).take(follows.len()).count();
    items.sort_by_cached_key(|item| depth(form(item)));
}

impl<F: Form> WantedKind for Entries<F> {
    fn apply(&self, tx: &Tx, prune: bool) -> Result<Vec<String>> {
        let mut stored: HashMap<_, _> = F::all(tx)?.into_iter().map(|one| (one.id(), one)).collect();
        let mut changed = Vec::new();
        for (new, line) in &self.0 {
            let mut new = new.clone();
            if let Some(old) = stored.remove(&new.id()) {
                new.keep_unmentioned(&old);
                if old == new {
                    continue;
                }
                old.release(tx)?;
            }
            changed.push((new, *line));
        }
        if prune {
            stored.values().try_for_each(|unwanted| unwanted.release(tx))?;
        }
        let mut warnings = Vec::new();
        for (new, line) in changed {
            warnings.extend(new.apply(tx).map_err(|error| error.on_line(line))?);
        }
        Ok(warnings)
    }

    fn prune(&self, tx: &Tx) -> Result<()> {
        let wanted: BTreeSet<_> = self.0.iter().map(|(one, _)| one.id()).collect();
        let mut unwanted = F::all(tx)?;
        unwanted.retain(|one| !wanted.contains(&one.id()));
        sort_by_dependence(&mut unwanted, |form| form);
        for form in unwanted.iter().rev() {
            form.prune(tx).map_err(|error| error.refused_at("--prune"))?;
        }
        Ok(())
    }
}

/// A file that has been read and checked, as far as that goes without the store.
pub struct Wanted {
    config: Vec<ConfigEntry>,
    kinds: Vec<Box<dyn WantedKind>>,
    filled: Filled,
}

pub struct Applied {
    pub changes: Vec<Change>,
    pub warnings: Vec<String>,
    /// Those of the queues that were pruned.
    pub deleted_messages: i64,
}

/// Takes `smtp.host` whether it was quoted, dotted or under a heading of its own.
fn add_config(entries: &mut Vec<ConfigEntry>, key: &str, value: &Value, base: &Path) -> Result<()> {
    if let Some(inner) = value.as_table() {
        return inner.iter().try_for_each(|(rest, value)| add_config(entries, &format!("{key}.{rest}"), value, base));
    }
    let mut value = sections::plain(value);
    if ConfigEntry::key_named(key)? == ConfigKey::SmtpPasswordFile.word() {
        value = anchor::path(base, value)?;
    }
    entries.push(ConfigEntry::checked(key, &value)?);
    Ok(())
}

impl Wanted {
    /// Relative paths start at `base`. `open` gives the store if there is one, and is called only for a secret that the
    /// environment lacks.
    pub fn read(file: impl std::io::Read, base: &Path, open: impl Fn() -> Result<Option<Store>>) -> Result<Self> {
        let mut sections = sections::read(file)?;
        let mut nouns = for_every_kind!(noun).map(|noun| noun()).to_vec();
        nouns.push(ConfigEntry::KIND.to_owned());
        if let Some(unknown) = sections.iter().find(|section| !nouns.contains(&section.kind)) {
            return Err(
                sections::unknown("there is no kind of definition", &unknown.kind, &nouns).on_line(unknown.line)
            );
        }
        let filled = from_env::fill(&mut sections, || {
            Ok(secrets::values(&open()?.map(|store| store.read(stored_tables)).transpose()?.unwrap_or_default()))
        })?;
        let mut config = Vec::new();
        for section in sections.iter().filter(|section| section.kind == ConfigEntry::KIND) {
            for (key, value, line) in &section.fields {
                add_config(&mut config, key, value, base).map_err(|error| error.on_line(*line))?;
            }
        }
        let kinds = for_every_kind!(read_kind).into_iter().map(|read| read(&sections, base)).collect::<Result<_>>()?;
        Ok(Self { config, kinds, filled })
    }

    pub fn apply(&self, tx: &Tx, prune: bool) -> Result<Applied> {
        let before = stored_tables(tx)?;
        let stored = secrets::values(&before);
        if let Some((variable, _)) = self.filled.kept.iter().find(|(name, kept)| stored.get(*name) != Some(kept)) {
            return Err(Error::conflict(format!("the stored value of {variable} has just changed")).hint("try again"));
        }
        let mut held = HashMap::new();
        if prune {
            for queue in tx.queues()? {
                held.insert(queue.id, tx.counts(queue.id)?.total());
            }
        }
        for entry in &self.config {
            definition::put(tx, entry.clone())?;
        }
        let warnings = self.apply_kinds(tx, prune)?;
        if prune {
            self.kinds.iter().rev().try_for_each(|kind| kind.prune(tx))?;
            for entry in tx.list::<ConfigEntry>()? {
                if self.config.iter().all(|wanted| wanted.key != entry.key) {
                    definition::delete(tx, &entry, false)?;
                }
            }
            // Deleting a queue deletes its watches. If the file still has those, this refuses them.
            self.apply_kinds(tx, prune)?;
        }
        for queue in tx.queues()? {
            held.remove(&queue.id);
        }
        let changes = changes::between(&before, &stored_tables(tx)?, &self.filled.slots);
        Ok(Applied { changes, warnings, deleted_messages: held.values().sum() })
    }

    fn apply_kinds(&self, tx: &Tx, prune: bool) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for kind in &self.kinds {
            warnings.extend(kind.apply(tx, prune)?);
        }
        Ok(warnings)
    }
}

//! Makes the database match a file, inside one transaction, and says what that changed.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

use serde::Serialize;
use toml::{Table, Value};

use super::{Definition, KINDS, assignment, snapshot};
use crate::{
    engine::config,
    input::{
        anchor,
        sections::{self, Section},
    },
    model::{ConfigEntry, ConfigKey, Document, Error, Result, choice::choice},
    store::Tx,
};

choice!(ChangeKind { Add = "add", Set = "set", Delete = "delete" });

#[derive(Default, Serialize)]
pub struct Change {
    pub action: ChangeKind,
    pub noun: &'static str,
    pub name: String,
    /// Lines of TOML, each after `-` or `+`.
    pub lines: Vec<String>,
}

/// The file's definitions of one kind.
pub(super) trait Pending {
    /// Returns warnings.
    fn save(&self, tx: &Tx, prune: bool) -> Result<Vec<String>>;
    fn prune(&self, tx: &Tx) -> Result<()>;
}

/// Each with its line.
pub(super) struct Entries<D>(Vec<(D, u64)>);

impl<D: Definition> Entries<D> {
    pub fn read(sections: &[&Section], base: &Path) -> Result<Self> {
        let (keys, mut entries, mut lines) = (D::keys(), Vec::new(), HashMap::new());
        for section in sections {
            let mut definition: D = section.to(&keys)?;
            definition.normalise(base).map_err(|error| error.on_line(section.line))?;
            if let Some(first) = lines.insert(definition.id(), section.line) {
                let twice =
                    Error::usage(format!("{} '{}' is defined on line {first} already", D::NOUN, definition.id()));
                return Err(twice.hint("keep one of them").on_line(section.line));
            }
            entries.push((definition, section.line));
        }
        Ok(Self(in_order(entries)))
    }
}

/// Puts each after the one that it follows. A circle is cut short here, and refused when it is saved.
fn in_order<D: Definition>(mut entries: Vec<(D, u64)>) -> Vec<(D, u64)> {
    let follows: HashMap<_, _> =
        entries.iter().filter_map(|(one, _)| Some((one.id(), one.follows()?.to_owned()))).collect();
    let depth =
        |one: &D| std::iter::successors(follows.get(&one.id()), |next| follows.get(*next)).take(follows.len()).count();
    entries.sort_by_cached_key(|(one, _)| depth(one));
    entries
}

impl<D: Definition> Pending for Entries<D> {
    fn save(&self, tx: &Tx, prune: bool) -> Result<Vec<String>> {
        let mut stored: HashMap<_, _> = D::stored(tx)?.into_iter().map(|one| (one.id(), one)).collect();
        let mut changed = Vec::new();
        for (new, line) in &self.0 {
            let old = stored.remove(&new.id());
            if old.as_ref() != Some(new) {
                old.iter().try_for_each(|old| old.release(tx))?;
                changed.push((new, *line));
            }
        }
        stored.values().filter(|_| prune).try_for_each(|old| old.release(tx))?;
        let warnings = changed.into_iter().map(|(new, line)| new.save(tx).map_err(|error| error.on_line(line)));
        Ok(warnings.collect::<Result<Vec<_>>>()?.concat())
    }

    fn prune(&self, tx: &Tx) -> Result<()> {
        let wanted: BTreeSet<_> = self.0.iter().map(|(one, _)| one.id()).collect();
        let unwanted =
            D::stored(tx)?.into_iter().filter(|one| !wanted.contains(&one.id())).map(|one| (one, 0)).collect();
        in_order(unwanted)
            .iter()
            .rev()
            .try_for_each(|(one, _)| one.remove(tx).map_err(|error| error.refused_at("--prune")))
    }
}

/// A file that has been read and checked, as far as that goes without the database.
pub struct Wanted {
    config: Vec<ConfigEntry>,
    kinds: Vec<Box<dyn Pending>>,
}

/// Takes `smtp.host` whether it was quoted, dotted or under a heading of its own.
fn config_entries(key: &str, value: &Value, base: &Path) -> Result<Vec<ConfigEntry>> {
    match value.as_table() {
        Some(inner) => Ok(inner
            .iter()
            .map(|(rest, value)| config_entries(&format!("{key}.{rest}"), value, base))
            .collect::<Result<Vec<_>>>()?
            .concat()),
        None if ConfigEntry::key_named(key)? == ConfigKey::SmtpPasswordFile.word() => {
            Ok(vec![ConfigEntry::checked(key, &anchor::path(base, sections::plain(value))?)?])
        }
        None => Ok(vec![ConfigEntry::checked(key, &sections::plain(value))?]),
    }
}

impl Wanted {
    /// Relative paths start at `base`.
    pub fn read(file: impl std::io::Read, base: &Path) -> Result<Self> {
        let sections = sections::read(file)?;
        let nouns: Vec<_> = KINDS.iter().map(|kind| kind.noun).chain([ConfigEntry::KIND]).map(str::to_owned).collect();
        if let Some(stranger) = sections.iter().find(|section| !nouns.contains(&section.kind)) {
            return Err(
                sections::unknown("there is no kind of definition", &stranger.kind, &nouns).on_line(stranger.line)
            );
        }
        let of = |noun: &str| sections.iter().filter(|section| section.kind == noun).collect::<Vec<_>>();
        let mut config = Vec::new();
        for (key, value, line) in of(ConfigEntry::KIND).iter().flat_map(|section| &section.fields) {
            config.extend(config_entries(key, value, base).map_err(|error| error.on_line(*line))?);
        }
        Ok(Self { config, kinds: KINDS.iter().map(|kind| (kind.read)(&of(kind.noun), base)).collect::<Result<_>>()? })
    }

    /// Returns what changed, and warnings.
    pub fn apply(&self, tx: &Tx, prune: bool) -> Result<(Vec<Change>, Vec<String>)> {
        let (before, old_config) = (snapshot(tx)?, tx.list::<ConfigEntry>()?);
        self.config.iter().filter(|entry| !old_config.contains(entry)).try_for_each(|entry| config::set(tx, entry))?;
        let save =
            || Ok::<_, Error>(self.kinds.iter().map(|kind| kind.save(tx, prune)).collect::<Result<Vec<_>>>()?.concat());
        let warnings = save()?;
        if prune {
            self.kinds.iter().rev().try_for_each(|kind| kind.prune(tx))?;
            for entry in old_config.iter().filter(|old| self.config.iter().all(|new| new.key != old.key)) {
                config::unset(tx, &entry.key)?;
            }
            // Deleting a queue takes its watches along. If the file still has those, this says so.
            save()?;
        }
        let after = snapshot(tx)?;
        let change = |place @ (_, noun, name): &(usize, &'static str, String)| {
            let (old, new) = (before.get(place), after.get(place));
            let action = [ChangeKind::Delete, ChangeKind::Add, ChangeKind::Set]
                [usize::from(new.is_some()) * (1 + usize::from(old.is_some()))];
            (old != new).then(|| Change { action, noun, name: name.clone(), lines: difference(old, new) })
        };
        Ok((
            before.keys().chain(after.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(change).collect(),
            warnings,
        ))
    }
}

fn difference(old: Option<&Table>, new: Option<&Table>) -> Vec<String> {
    let (mut seen, mut lines) = (BTreeSet::from(["name"]), Vec::new());
    for key in new.into_iter().chain(old).flat_map(Table::keys).filter(|key| seen.insert(key)) {
        let [was, is] = [old, new].map(|table| table?.get(key));
        for (sign, value) in [('-', was), ('+', is)].into_iter().filter(|_| was != is) {
            lines.extend(value.map(|value| format!("{sign} {}", assignment(key, value))));
        }
    }
    lines
}

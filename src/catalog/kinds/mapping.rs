//! Mappings. They are stored under their fields, for routing to look up, and people know them by number.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

use serde::{Deserialize, Serialize};

use crate::{
    catalog::{
        definition::{Definition, stored_as_document},
        form::{Form, keys},
    },
    intake::queues,
    model::{Action, AuditEntry, Counter, Error, ErrorKind, Mapping, Priority, Result, Route, is_default},
    store::Tx,
};

/// In order of precedence.
pub fn all(tx: &Tx) -> Result<Vec<Mapping>> {
    let mut mappings = tx.list::<Mapping>()?;
    mappings.sort_by_cached_key(Mapping::precedence);
    Ok(mappings)
}

pub fn get(tx: &Tx, id: i64) -> Result<Mapping> {
    Ok(get_all(tx, &[id])?.remove(0))
}

/// In id order, each once.
pub fn get_all(tx: &Tx, ids: &[i64]) -> Result<Vec<Mapping>> {
    let mut all: HashMap<_, _> = tx.list::<Mapping>()?.into_iter().map(|mapping| (mapping.id, mapping)).collect();
    let missing = |id: &i64| Error::unknown("mapping", &id.to_string(), [""; 0]);
    BTreeSet::from_iter(ids).into_iter().map(|id| all.remove(id).ok_or_else(|| missing(id))).collect()
}

impl Definition for Mapping {
    stored_as_document!();

    fn check(self, tx: &Tx, old: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        self.check_fields()?;
        if queues::ensure(tx, &self.queue)?.is_internal() {
            return Err(Error::usage(format!("queue '{}' is reserved for qlane's own messages", self.queue)));
        }
        let id = match old {
            Some(old) => old.id,
            None => tx.find::<Counter>(Self::NOUN)?.map_or(0, |counter| counter.last) + 1,
        };
        Ok(Self { id, ..self })
    }

    fn store(&self, tx: &Tx, old: Option<&Self>) -> Result<()> {
        match old {
            Some(old) => old.remove(tx, false)?,
            None => tx.save(&Counter { of: Self::NOUN.to_owned(), last: self.id })?,
        }
        tx.save(self)
    }

    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        tx.remove::<Self>(&self.key())
    }

    fn audit_entry(&self, tx: &Tx, action: Action, _: Option<&Self>) -> Option<AuditEntry> {
        let entry = tx.audit_entry(action, Self::NOUN, &self.id.to_string());
        Some(AuditEntry { queue: Some(self.queue.clone()), detail: Some(self.describe()), ..entry })
    }

    fn exists_already(&self) -> Error {
        let Self { id, queue, .. } = self;
        Error::new(
            ErrorKind::Exists,
            format!("two mappings may not have the same fields, and mapping {id} sends these to '{queue}'"),
        )
        .hint(format!("change it with `qlane mapping set {id}`"))
    }
}

/// A mapping without its id, which means nothing in another store.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct MappingForm {
    queue: String,
    #[serde(default, skip_serializing_if = "is_default")]
    priority: Option<Priority>,
    #[serde(default, skip_serializing_if = "is_default")]
    work_unit: bool,
    #[serde(flatten)]
    route: Route,
}

impl MappingForm {
    fn mapping(&self) -> Mapping {
        let Self { queue, priority, work_unit, route } = self.clone();
        Mapping { id: 0, queue, priority, work_unit, route }
    }
}

impl Form for MappingForm {
    type Of = Mapping;

    fn keys() -> Vec<String> {
        keys(&["queue", "priority", "work-unit"], Route::keys())
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        let form = |Mapping { queue, priority, work_unit, route, .. }| Self { queue, priority, work_unit, route };
        Ok(tx.list()?.into_iter().map(form).collect())
    }

    fn id(&self) -> String {
        format!("{}{}", if self.work_unit { "work-unit " } else { "" }, self.mapping().describe().to_lowercase())
    }

    fn definition(&self, _: &Tx) -> Result<Mapping> {
        Ok(self.mapping())
    }

    fn normalise(&mut self, _: &Path) -> Result<()> {
        self.work_unit |= self.route.process.is_some();
        self.mapping().check_fields()
    }
}

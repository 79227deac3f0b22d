use std::{collections::HashSet, sync::Arc};

use crate::{
    model::{Error, Instance, Object, Profile, Result, Source, Subscriber, text},
    pipeline::{
        publish::{Sandbox, no_such_field},
        source::{PATIENT, Reader, SourceDb},
        values::Heading,
    },
    store::Tx,
};

pub fn add(tx: &Tx, profile: &Profile) -> Result<()> {
    super::check_new(tx, profile)?;
    save(tx, profile).map(drop)
}

/// Returns whether anything changed.
pub fn save(tx: &Tx, profile: &Profile) -> Result<bool> {
    let object = tx.get::<Object>(&profile.object)?;
    if tx.find::<Profile>(&profile.name)?.is_some_and(|old| old.object != profile.object) {
        return Err(Error::conflict(format!("the object of profile '{}' cannot change", profile.name))
            .hint("add a profile with another name"));
    }
    let db = SourceDb::open(&tx.get::<Source>(&object.source)?, PATIENT)?;
    check(profile, &Reader::new(&db, &object.layout)?.headings)?;
    super::store(tx, profile)
}

pub(super) fn check(profile: &Profile, headings: &Arc<[Heading]>) -> Result<()> {
    let offered: Vec<_> = Heading::fields(headings).collect();
    for field in &profile.field {
        match &field.sql {
            Some(sql) => Sandbox::check(headings, &format!("--field {}", field.name), sql)?,
            None if offered.iter().any(|name| name.eq_ignore_ascii_case(&field.name)) => {}
            None => return Err(no_such_field(&field.name, headings)),
        }
    }
    profile.filter.iter().try_for_each(|filter| Sandbox::check(headings, "--filter", filter))?;
    let chosen = if profile.field.is_empty() {
        offered
    } else {
        profile.field.iter().map(|field| field.name.as_str()).collect()
    };
    let mut seen = HashSet::new();
    for name in chosen.into_iter().chain(profile.fixed.iter().map(|fixed| fixed.name.as_str())) {
        text::check_field("field's name", name)?;
        if !seen.insert(name.to_ascii_lowercase()) {
            return Err(Error::usage(format!("the profile would have two fields named '{name}'")).hint("rename one"));
        }
    }
    Ok(())
}

pub fn delete(tx: &Tx, name: &str) -> Result<()> {
    super::remove::<Profile, Subscriber>(tx, name, |subscriber| subscriber.profile.iter().any(|own| own == name))?;
    tx.remove_instances(&Instance::of_profile(name))
}

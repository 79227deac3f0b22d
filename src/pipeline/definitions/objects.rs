use super::profiles;
use crate::{
    engine::services,
    model::{Error, Instance, Object, Profile, Result, ServiceKind, Source},
    pipeline::{
        publish::Sandbox,
        source::{self, PATIENT, Reader, SourceDb},
    },
    store::Tx,
};

/// Returns warnings.
pub fn add(tx: &Tx, object: &Object) -> Result<Vec<String>> {
    super::check_new(tx, object)?;
    save(tx, object)
}

/// Adds or replaces an object, with its layout worked out afresh. Returns warnings.
pub fn save(tx: &Tx, object: &Object) -> Result<Vec<String>> {
    let db = SourceDb::open(&tx.get::<Source>(&object.source)?, PATIENT)?;
    let (layout, warnings) = source::resolve(&db, object)?;
    let is_another = |old: &Object| old.source != object.source || !old.layout.root.eq_ignore_ascii_case(&layout.root);
    if tx.find::<Object>(&object.name)?.is_some_and(|old| is_another(&old)) {
        return Err(Error::conflict(format!("the source and table of object '{}' cannot change", object.name))
            .hint("add an object with another name"));
    }
    let headings = Reader::new(&db, &layout)?.headings;
    object.filter.iter().try_for_each(|filter| Sandbox::check(&headings, "--filter", filter))?;
    // With the same tables its profiles are as sound as they were, and must not stand in the way of a repair.
    let gains_or_loses = tx.find::<Object>(&object.name)?.is_some_and(|old| !old.layout.tables().eq(layout.tables()));
    for profile in tx.list::<Profile>()?.iter().filter(|profile| gains_or_loses && profile.object == object.name) {
        profiles::check(profile, &headings).map_err(|error| error.at(format_args!("profile {}", profile.name)))?;
    }
    super::store(tx, &Object { layout, ..object.clone() })?;
    for kind in [ServiceKind::Event, ServiceKind::Publisher] {
        services::provide_queue(tx, &services::get(tx, &kind.default_name())?)?;
    }
    Ok(warnings)
}

pub fn delete(tx: &Tx, name: &str) -> Result<()> {
    super::remove::<Object, Profile>(tx, name, |profile| profile.object == name)?;
    services::unregister_everywhere(tx, |service| service.terms.object.retain(|own| own != name))?;
    tx.remove_instances(&Instance::of_object(name))
}

//! Adds, changes and deletes sources, objects and profiles. These read a source but never write to
//! it; run them inside [`super::define`], which does.

pub mod objects;
pub mod profiles;
pub mod sources;

use crate::{
    model::{Action, Document, Error, Result, text},
    store::Tx,
};

/// For `add`, which must not replace anything.
fn check_new<D: Document>(tx: &Tx, definition: &D) -> Result<()> {
    let name = definition.name();
    text::check_name(D::KIND, &name)?;
    tx.find::<D>(&name)?.map_or(Ok(()), |_| Err(Error::exists(D::KIND, &name)))
}

/// Returns whether anything changed.
fn store<D: Document + PartialEq>(tx: &Tx, definition: &D) -> Result<bool> {
    let name = definition.name();
    text::check_name(D::KIND, &name)?;
    let old = tx.find::<D>(&name)?;
    if old.as_ref() != Some(definition) {
        tx.save(definition)?;
        tx.record(if old.is_some() { Action::Set } else { Action::Add }, D::KIND, &name, None)?;
    }
    Ok(old.as_ref() != Some(definition))
}

/// Removes a `D`, unless some `User` needs it.
fn remove<D: Document, User: Document>(tx: &Tx, name: &str, uses: impl Fn(&User) -> bool) -> Result<()> {
    tx.get::<D>(name)?;
    if let Some(user) = tx.list::<User>()?.into_iter().find(uses).map(|user| user.name()) {
        return Err(Error::conflict(format!("{} '{name}' is used by {} {user}", D::KIND, User::KIND))
            .hint(format!("change that first, or run `qlane {} delete {user}`", User::KIND)));
    }
    tx.remove::<D>(name)?;
    tx.record(Action::Delete, D::KIND, name, None)
}

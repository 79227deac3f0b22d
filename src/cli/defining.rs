//! What the `add`, `set` and `delete` commands of every noun have in common.

use crate::{
    catalog::{self, Definition, Saved},
    model::{ErrorKind, Result},
    output,
    pipeline::retry_while_source_locked,
    store::{Scope, Store, Tx},
};

// `add` commands have this flag.
#[derive(clap::Args)]
pub struct IfNotExists {
    /// Succeed, and change nothing, if it exists already
    #[arg(long)]
    if_not_exists: bool,
}

impl IfNotExists {
    /// Returns the definition as it was stored, or `None` if it existed already and the flag allows that.
    pub fn add<D: Definition>(&self, store: &Store, new: &D) -> Result<Option<D>> {
        self.forgive(retry_while_source_locked(|| store.write(Scope::All, |tx| catalog::add(tx, new.clone()))))
    }

    pub fn forgive<D>(&self, added: Result<Saved<D>>) -> Result<Option<D>> {
        match added {
            Ok(saved) => {
                saved.warnings.iter().for_each(output::warn);
                Ok(Some(saved.definition))
            }
            Err(error) if self.if_not_exists && error.kind == ErrorKind::Exists => {
                output::note(error.message());
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}

/// Replaces the definition that `get` finds with what `change` makes of it.
pub fn set<D: Definition>(
    store: &Store,
    get: impl Fn(&Tx) -> Result<D>,
    change: impl Fn(&D) -> Result<D>,
) -> Result<Saved<D>> {
    retry_while_source_locked(|| {
        store.write(Scope::All, |tx| {
            let old = get(tx)?;
            catalog::replace(tx, &old, change(&old)?)
        })
    })
}

/// Says what a `set` did. `advice` follows only if something changed.
pub fn outcome<D: Definition>(saved: &Saved<D>, name: impl std::fmt::Display, advice: &str) -> String {
    let noun = D::NOUN;
    if saved.changed {
        format!("Changed {noun} {name}. {advice}").trim_end().to_owned()
    } else {
        let (initial, rest) = noun.split_at(1);
        format!("{}{rest} {name} was already so.", initial.to_uppercase())
    }
}

/// Deletes the definition that `get` finds, and returns the row that `describe` made of it before.
pub fn delete<D: Definition, R>(
    store: &Store,
    get: impl Fn(&Tx) -> Result<D>,
    describe: impl Fn(&Tx) -> Result<R>,
) -> Result<R> {
    store.write(Scope::All, |tx| {
        let row = describe(tx)?;
        catalog::delete(tx, &get(tx)?, false)?;
        Ok(row)
    })
}

//! Puts a backup in the place of a store.

use std::path::{Path, PathBuf};

use super::consistency;
use crate::{
    engine::{environments, recovery},
    model::{Action, Error, ErrorKind, LastRestore, MessageId, Result, Source, SourceState, Starts, Worker},
    store::{Address, Replaced, Scope, StagedBackup, Tx},
};

pub struct Restored {
    /// Every new message gets a higher id.
    pub highest_id: MessageId,
    /// Where the old file now is, if it was too damaged to be written over.
    pub set_aside: Option<PathBuf>,
    /// The sources that no worker will resync. Their changes since the backup have been taken from them, and are no longer known.
    pub to_resync: Vec<String>,
}

/// `confirm` is called once the backup is known to be sound and the store not to be in use.
/// `force` lets it erase environments that unfinished commands need.
/// `adapt` changes what the backup holds before anyone else can see it.
pub fn restore(
    address: &Address,
    backup: &Path,
    force: bool,
    confirm: impl FnOnce() -> Result<()>,
    adapt: impl Fn(&Tx) -> Result<()>,
) -> Result<Restored> {
    let mut staged = StagedBackup::copy(backup, address)?;
    if let Some(flaw) = consistency::check(&staged.store, true)?.flaws.first() {
        return Err(Error::new(ErrorKind::Damaged, format!("{} is damaged: {}", backup.display(), flaw.problem))
            .hint("nothing was changed; try an older backup"));
    }
    if !address.is_private() && staged.store.write(Scope::All, |tx| environments::erase_private(tx, force))? {
        staged.store.compact()?;
    }
    // Nobody is shut out while a person thinks about the question.
    drop(Replaced::lock(address)?);
    confirm()?;
    let replaced = Replaced::lock(address)?;
    staged.stand_in_for(address);
    let (highest_id, to_resync) = staged.store.write(Scope::All, |tx| {
        for worker in tx.list::<Worker>()? {
            recovery::recover_worker(tx, &worker, &Starts::Unknown)?;
        }
        let mut sources = Vec::new();
        for state in tx.list::<SourceState>()? {
            sources
                .extend(tx.find::<Source>(&state.name)?.filter(|source| !source.auto_resync).map(|source| source.name));
            tx.save(&SourceState { restored: true, scanned: None, ..state })?;
        }
        adapt(tx)?;
        tx.save(&LastRestore { at: tx.now })?;
        tx.audit(Action::Restore, "db", "db", Some(backup.display().to_string()))?;
        tx.skip_ids_to(replaced.highest_id())?;
        Ok((tx.highest_id().max(replaced.highest_id()), sources))
    })?;
    Ok(Restored { highest_id, set_aside: staged.install(replaced)?, to_resync })
}

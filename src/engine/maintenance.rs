//! Checks, repairs, compacts and restores the file as a whole.

use std::{
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use super::{prune::Sweep, recovery};
use crate::{
    model::{Action, Error, ErrorKind, MessageId, Result, SourceState, Worker},
    store::{Flaw, Replaced, Staged, Store},
    sys::files,
};

#[derive(Default)]
pub struct Findings {
    /// What is wrong now.
    pub flaws: Vec<Flaw>,
    pub repaired: Vec<Flaw>,
    pub warnings: Vec<String>,
}

pub fn check(store: &Store, repair: bool) -> Result<Findings> {
    let mut findings = Findings { warnings: surroundings(store.path()), ..Findings::default() };
    let damage = match store.read(|tx| tx.damage()) {
        Err(error) if error.kind == ErrorKind::Damaged => vec![error.message],
        damage => damage?,
    };
    // Nothing that is read from damaged pages can be trusted to derive anything from.
    findings.flaws = damage.into_iter().map(|problem| Flaw { problem, repairable: false }).collect();
    if findings.flaws.is_empty() {
        findings.flaws = store.read(|tx| tx.audit(false))?;
    }
    if repair && findings.flaws.iter().any(|flaw| flaw.repairable) {
        store.write(|tx| tx.audit(true).and_then(|_| tx.record(Action::Repair, "db", "db", None)))?;
        findings.repaired = std::mem::replace(&mut findings.flaws, store.read(|tx| tx.audit(false))?);
        findings.repaired.retain(|flaw| flaw.repairable);
    }
    Ok(findings)
}

/// A network file system is refused on opening, so what is left to warn of is this.
fn surroundings(path: &Path) -> Vec<String> {
    let (dir, mode) = (files::parent(path), |path: &Path| path.metadata().map_or(0, |file| file.permissions().mode()));
    let is_short_of_room =
        files::free_space(dir).is_some_and(|free| free < path.metadata().map_or(0, |file| file.len()).max(64 << 20));
    let warnings = [
        (mode(path) & 0o002 != 0, "anyone may write to the file, and so run commands as its workers; run chmod o-w"),
        (mode(path) & 0o006 == 0o004, "anyone may read the file and its payloads; run chmod o-r"),
        (mode(dir) & 0o1002 == 0o002, "anyone may replace the file, since its directory is writable to all"),
        (files::is_in_memory(dir), "the file is on a file system in memory, and will not outlive a reboot"),
        (is_short_of_room, "the disk has little room left"),
    ];
    warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| warning.to_owned()).collect()
}

/// Deletes what is past its `--keep`, and gives the free space back.
pub fn compact(store: &Store) -> Result<()> {
    for queue in store.read(|tx| tx.queues())? {
        let mut sweep = Sweep::new(queue.id);
        while !sweep.is_over() {
            store.write(|tx| sweep.step(tx, 2500))?;
            store.let_others_write();
        }
    }
    store.compact()
}

pub struct Restored {
    pub last_id: MessageId,
    /// Where the old file now is, if it was too damaged to be written over.
    pub set_aside: Option<PathBuf>,
    /// The sources, whose changes since the backup have been taken and are no longer known.
    pub to_resync: Vec<String>,
}

/// `confirm` is called once the backup is known to be sound and the file not to be in use.
pub fn restore(path: &Path, backup: &Path, confirm: impl FnOnce() -> Result<()>) -> Result<Restored> {
    let staged = Staged::from_backup(backup, path)?;
    if let Some(flaw) = check(&staged.store, true)?.flaws.first() {
        return Err(Error::new(ErrorKind::Damaged, format!("{} is damaged: {}", backup.display(), flaw.problem))
            .hint("nothing was changed; try an older backup"));
    }
    drop(Replaced::lock(path)?);
    confirm()?;
    let replaced = Replaced::lock(path)?;
    let (last_id, to_resync) = staged.store.write(|tx| {
        tx.list::<Worker>()?.iter().try_for_each(|worker| recovery::bury(tx, worker).map(drop))?;
        tx.skip_ids_to(replaced.last_id);
        tx.record(Action::Restore, "db", "db", Some(backup.display().to_string()))?;
        let sources = tx.list::<SourceState>()?;
        sources.iter().try_for_each(|source| tx.save(&SourceState { restored: true, ..source.clone() }))?;
        Ok((tx.last_id(), sources.into_iter().map(|source| source.name).collect()))
    })?;
    Ok(Restored { last_id, set_aside: staged.install(replaced)?, to_resync })
}

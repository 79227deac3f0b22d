//! Copies the whole file: to back it up, and to put a backup in its place.

use std::{
    fs,
    os::unix::fs::{MetadataExt, PermissionsExt, chown},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use rusqlite::{
    Connection,
    backup::{Backup, StepResult},
    config::DbConfig,
};
use tempfile::TempPath;

use super::{
    File,
    errors::{self, Problem},
    open::{self, IfMissing},
    transaction::SqliteTransaction,
};
use crate::{
    model::{Error, ErrorKind, MessageId, Result},
    store::{
        backend::Transaction,
        transfer::{self, Tables},
    },
    sys::{clock, files},
};

/// An empty file under a temporary name, with the mode and group of `like`. Without that, it is private.
fn temporary_file(dir: &Path, like: Option<&Path>) -> Result<TempPath> {
    let create = || {
        let file = tempfile::Builder::new().prefix(".qlane-").tempfile_in(dir)?.into_temp_path();
        // This fails for a user outside that group, whose copy is then their own.
        let like = like.and_then(|like| like.metadata().ok());
        let _ = chown(&file, None, like.as_ref().map(MetadataExt::gid));
        fs::set_permissions(&file, PermissionsExt::from_mode(like.map_or(0o600, |like| like.mode() & 0o777)))?;
        Ok::<_, std::io::Error>(file)
    };
    create()
        .with_context(|| format!("cannot write in {}", dir.display()))
        .map_err(|error| Error::from(error).hint("check that it exists, and that you may"))
}

/// A consistent copy in a [`temporary_file`].
fn copy(original: &File, dir: &Path, like: Option<&Path>) -> Result<TempPath> {
    let file = temporary_file(dir, like)?;
    original.explain(original.retry_while_locked(|| {
        original.connection.execute("VACUUM INTO ?", [file.to_str().context("the path is not UTF-8")?])?;
        // The copy is not in WAL mode, and workers need that.
        open::switch_to_wal(&Connection::open(&file)?)
    }))?;
    Ok(file)
}

fn put_in_place(file: TempPath, path: &Path) -> Result<()> {
    let place = || {
        fs::File::open(&file)?.sync_all()?;
        file.persist(path)?;
        files::sync_parent(path)
    };
    Ok(place().with_context(|| format!("cannot write {}", path.display()))?)
}

pub fn back_up(file: &File, path: &Path) -> Result<()> {
    put_in_place(copy(file, files::parent(path), Some(file.path()))?, path)
}

/// Writes a store of another kind as a new file, which appears whole or not at all.
pub fn copy_in(original: &dyn Tables, path: &Path) -> Result<()> {
    let new = temporary_file(files::parent(path), None)?;
    let file = File::open(&new, IfMissing::Refuse, Duration::ZERO)?;
    // A file that is thrown away on any failure needs no log, which would double what is written.
    file.explain(file.connection.pragma_update(None, "journal_mode", "MEMORY").map_err(Into::into))?;
    let tx = file.explain(SqliteTransaction::begin(&file, "BEGIN IMMEDIATE"))?;
    transfer::copy(original, &tx)?;
    Box::new(tx).commit()?;
    file.explain(open::switch_to_wal(&file.connection))?;
    drop(file);
    put_in_place(new, path)
}

/// Copies a file into an empty store of another kind.
pub fn copy_out(path: &Path, to: &dyn Tables) -> Result<()> {
    let file = File::open(path, IfMissing::Refuse, Duration::ZERO)?;
    transfer::copy(&file.explain(SqliteTransaction::begin(&file, "BEGIN"))?, to)
}

/// Copies a backup next to the file that it is to replace. The backup stays as it is, even if it is of an
/// older format.
pub fn copy_backup(backup: &Path, beside: &Path) -> Result<TempPath> {
    stage(backup, files::parent(beside), Some(beside))
}

/// As [`copy_backup`], for a store that is no file.
pub fn copy_backup_privately(backup: &Path, dir: &Path) -> Result<TempPath> {
    stage(backup, dir, None)
}

fn stage(backup: &Path, dir: &Path, like: Option<&Path>) -> Result<TempPath> {
    if !backup.is_file() {
        return Err(Error::not_found(format!("there is no backup {}", backup.display())).hint("check the path"));
    }
    // SQLite would take a name that starts with `file:` for a URI, and `:memory:` for no file at all.
    let backup = backup.canonicalize().with_context(|| format!("cannot open {}", backup.display()))?;
    // A backup has no log. A plain copy may, and reading that can take a recovery, which writes.
    let needs_recovery = files::with_suffix(&backup, "-wal").exists() && !files::is_write_denied(&backup);
    let connect = if needs_recovery { File::connect } else { File::connect_read_only };
    let opened = connect(backup, Duration::ZERO)?;
    let original = opened.current()?;
    let format = original.format().and_then(|format| if format == 0 { Err(Problem::Foreign.into()) } else { Ok(()) });
    original.explain(format).map_err(|error| error.hint("name a file that `qlane db backup` wrote"))?;
    copy(original, dir, like)
}

/// A file that is about to be replaced, with every other process shut out of it.
pub struct LockedFile {
    path: PathBuf,
    /// `None` if it is missing or too damaged to be read.
    file: Option<File>,
    /// The highest id that could be found in it.
    pub highest_id: MessageId,
}

fn in_use(path: &Path) -> Error {
    Error::conflict(format!("{} is in use", path.display()))
        .hint("end its workers (`qlane worker list`) and whatever else has it open")
}

impl LockedFile {
    pub fn lock(path: &Path) -> Result<Self> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let unreadable = Self { path: path.clone(), file: None, highest_id: MessageId::ZERO };
        if !path.exists() {
            open::check_place_for_new_file(&path)?;
            return Ok(unreadable);
        }
        if files::is_write_denied(&path) {
            return Err(errors::explain(Problem::Denied.into(), &path, Duration::ZERO));
        }
        let file = File::connect(path.clone(), Duration::from_secs(1))?;
        // In WAL mode every open connection holds a shared lock, so this succeeds only alone.
        let take_lock =
            || Ok(file.connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")?);
        let is_readable = match file.explain(file.retry_while_locked(take_lock)) {
            Err(error) if error.kind == ErrorKind::Locked => return Err(in_use(&path)),
            Err(_) => false,
            Ok(()) => match file.explain(file.format()) {
                Err(error) if error.kind != ErrorKind::Damaged => return Err(error),
                format => format.is_ok(),
            },
        };
        if !is_readable {
            return if file.side.has_live_worker() { Err(in_use(&path)) } else { Ok(unreadable) };
        }
        let find = |sql| MessageId(file.sql().number(sql, []).unwrap_or(0));
        let highest_id = find("SELECT last_id FROM file").max(find("SELECT max(id) FROM messages"));
        let checkpoints = file.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false);
        file.explain(checkpoints.map_err(Into::into))?;
        Ok(Self { path, file: Some(file), highest_id })
    }

    /// Returns where the old file was put, if it was too damaged to be written over.
    pub fn replace_with(self, new: TempPath) -> Result<Option<PathBuf>> {
        if let Some(mut file) = self.file {
            // One transaction, so that a crash leaves either the old content or the new.
            let mut overwrite = || Ok(Backup::new(&Connection::open(&new)?, &mut file.connection)?.step(-1)?);
            let overwritten = overwrite();
            match file.explain(overwritten) {
                Ok(StepResult::Done) => return Ok(None),
                Ok(_) => return Err(in_use(&self.path)),
                Err(error) if error.kind == ErrorKind::Damaged => {}
                Err(error) => return Err(error),
            }
        }
        let aside = files::with_suffix(&self.path, &format!(".damaged-{}", clock::now().0 / 1000));
        let existed = self.path.exists();
        // Only root can keep the owner.
        let _ = self.path.metadata().and_then(|old| chown(&new, Some(old.uid()), None));
        for suffix in ["-wal", "-shm", ""] {
            let old = files::with_suffix(&self.path, suffix);
            if old.exists() {
                fs::rename(&old, files::with_suffix(&aside, suffix))
                    .with_context(|| format!("cannot move {} aside", self.path.display()))?;
            }
        }
        put_in_place(new, &self.path)?;
        Ok(existed.then_some(aside))
    }
}

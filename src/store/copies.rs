//! Copies the whole file: backing it up, putting a backup in its place, and compacting it.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use rusqlite::{Connection, OpenFlags, backup::Backup};
use tempfile::TempPath;

use super::{Store, errors, open};
use crate::{
    model::{Error, ErrorKind, MessageId, Result},
    sys::{clock, files},
};

/// A checked copy of a backup, beside the file that it is to replace.
pub struct Staged {
    pub store: Store,
    file: TempPath,
}

/// The file that a restore replaces, with every other process shut out of it.
pub struct Replaced {
    path: PathBuf,
    /// `None` if it is missing or cannot be read.
    connection: Option<Connection>,
    /// The highest id that could be found in it.
    pub last_id: MessageId,
}

/// A consistent copy under a temporary name beside `beside`, with that file's permissions.
fn copy(connection: &Connection, beside: &Path, mode: u32) -> Result<TempPath> {
    let dir = files::parent(beside);
    let made = tempfile::Builder::new().prefix(".qlane-").tempfile_in(dir).map(|file| file.into_temp_path());
    let file = made.and_then(|file| fs::set_permissions(&file, PermissionsExt::from_mode(mode)).map(|()| file));
    let file = file.map_err(|error| {
        Error::system(format!("cannot write in {}: {error}", dir.display()))
            .hint("check that it exists, and that you may")
    })?;
    connection.execute("VACUUM INTO ?", [file.to_str().context("the path is not UTF-8")?])?;
    // The copy is not in WAL mode, and workers need that.
    super::open::switch_to_wal(&Connection::open(&file)?)?;
    Ok(file)
}

fn put_in_place(file: TempPath, path: &Path) -> Result<()> {
    let placed = fs::File::open(&file).and_then(|open| open.sync_all()).and_then(|()| Ok(file.persist(path)?));
    Ok(placed.and_then(|()| files::sync_parent(path)).with_context(|| format!("cannot write {}", path.display()))?)
}

fn mode_of(path: &Path) -> u32 {
    path.metadata().map_or(0o600, |file| file.permissions().mode() & 0o777)
}

impl Store {
    /// Workers and producers go on meanwhile.
    pub fn back_up(&self, path: &Path) -> Result<()> {
        let file = self.patiently(|| copy(&self.connection, path, mode_of(&self.path)));
        put_in_place(file.map_err(|error| self.explain(error))?, path)
    }

    /// Rewrites the file without its free pages. Writers wait meanwhile.
    pub fn compact(&self) -> Result<()> {
        let vacuum = self.patiently(|| Ok(self.connection.execute_batch("VACUUM")?));
        // A reader can hold this up. The file then shrinks at a later checkpoint.
        let fold_in = || self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
        for _ in (0..100).take_while(|_| vacuum.is_ok() && fold_in().unwrap_or(true)) {
            std::thread::sleep(Duration::from_millis(10));
        }
        vacuum.map_err(|error| self.explain(error))
    }
}

impl Staged {
    /// Leaves the backup itself untouched, even if it is of an older format.
    pub fn from_backup(backup: &Path, beside: &Path) -> Result<Self> {
        if !backup.is_file() {
            return Err(Error::not_found(format!("there is no backup {}", backup.display())).hint("check the path"));
        }
        let stage = || {
            let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            let original = Store::new(Connection::open_with_flags(backup, flags)?, backup.to_owned(), Duration::ZERO);
            if original.version()? == 0 {
                return Err(errors::foreign());
            }
            copy(&original.connection, beside, mode_of(beside))
        };
        let file = stage()
            .map_err(|error| errors::name_file(error, backup).hint("name a file that `qlane db backup` wrote"))?;
        Ok(Self { store: Store::open_again(&file)?, file })
    }

    /// Returns where the old file was put, if it was too damaged to be written over.
    pub fn install(self, mut replaced: Replaced) -> Result<Option<PathBuf>> {
        if let Some(connection) = &mut replaced.connection {
            // One transaction, so that a crash leaves either the old file or the new.
            let copied = Backup::new(&self.store.connection, connection).and_then(|backup| backup.step(-1));
            match copied.map_err(Error::from) {
                Ok(rusqlite::backup::StepResult::Done) => return Ok(None),
                Ok(_) => return Err(in_use(&replaced.path)),
                Err(error) if error.kind == ErrorKind::Damaged => {}
                Err(error) => return Err(errors::name_file(error, &replaced.path)),
            }
        }
        drop((self.store, replaced.connection));
        let aside = files::with_suffix(&replaced.path, &format!(".damaged-{}", clock::now().0 / 1000));
        let existed = replaced.path.exists();
        for suffix in
            ["-wal", "-shm", ""].into_iter().filter(|suffix| files::with_suffix(&replaced.path, suffix).exists())
        {
            let moved = fs::rename(files::with_suffix(&replaced.path, suffix), files::with_suffix(&aside, suffix));
            moved.with_context(|| format!("cannot move {} aside", replaced.path.display()))?;
        }
        put_in_place(self.file, &replaced.path).map(|()| existed.then_some(aside))
    }
}

fn in_use(path: &Path) -> Error {
    Error::conflict(format!("{} is in use", path.display()))
        .hint("end its workers (`qlane worker list`) and whatever else has it open")
}

impl Replaced {
    pub fn lock(path: &Path) -> Result<Self> {
        let mut replaced =
            Self { path: path.canonicalize().unwrap_or_else(|_| path.to_owned()), connection: None, last_id: 0 };
        if !path.exists() {
            return Ok(replaced);
        }
        let store = Store::new(
            open::connect(path).map_err(|error| errors::name_file(error, path))?,
            replaced.path.clone(),
            Duration::from_secs(1),
        );
        // In WAL mode every open connection holds a shared lock, so this succeeds only alone.
        let locked = store.patiently(|| {
            Ok(store.connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")?)
        });
        match locked.map(|()| store.version()) {
            Err(error) if error.kind == ErrorKind::Locked => return Err(in_use(path)),
            Ok(Err(error)) if error.kind != ErrorKind::Damaged => return Err(errors::name_file(error, path)),
            Ok(Ok(_)) => {
                let find = |sql| store.connection.query_row(sql, [], |row| row.get(0)).unwrap_or(0);
                replaced.last_id = find("SELECT last_id FROM file").max(find("SELECT max(id) FROM messages"));
                store.connection.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
                replaced.connection = Some(store.connection);
            }
            _ if store.side.has_live_worker() => return Err(in_use(path)),
            _ => {}
        }
        Ok(replaced)
    }
}

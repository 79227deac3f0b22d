//! Opens a queue file, creating or migrating it if need be, and refuses what is not one.

use std::{
    fs, io,
    os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, bail};
use rusqlite::{Connection, OpenFlags, config::DbConfig};

use super::{
    File, companions,
    errors::{self, Problem},
    reader::Access,
    sql::configure,
};
use crate::{
    model::{ConfigEntry, ConfigKey, Document, Durability, Error, Result},
    sys::{
        files,
        mounts::{self, Shared},
    },
};

/// "qlan" in the file's header.
const APPLICATION_ID: i32 = 0x716c_616e;
/// A file's `user_version` is the number of these that it has had.
const MIGRATIONS: &[&str] = &[
    include_str!("../../../sql/0001_schema.sql"),
    include_str!("../../../sql/0002_workflows.sql"),
    include_str!("../../../sql/0003_output.sql"),
];
/// How often, and how far apart, to try a group's file whose -wal or -shm file is closed to this user.
const SHARING_TRIES: u32 = 25;
const SHARING_PAUSE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfMissing {
    Refuse,
    Create { mode: u32, with_directory: bool },
}

impl File {
    pub fn open(path: &Path, if_missing: IfMissing, lock_timeout: Duration) -> Result<Self> {
        let path = prepare_file(path, if_missing)?;
        if files::is_write_denied(&path) {
            return Self::open_read_only(path, lock_timeout);
        }
        let group_access = path.metadata().ok().filter(|file| file.permissions().mode() & 0o060 != 0);
        let mut tries = 0;
        loop {
            companions::remove_abandoned(&path);
            let file = Self::connect(path.clone(), lock_timeout)?;
            let set_up = file.retry_while_locked(|| file.set_up());
            if let Some(metadata) = &group_access {
                companions::share(&path, metadata);
                // Another member of the group may have just made them, and be about to share them.
                let is_denied = set_up.as_ref().is_err_and(errors::is_denied)
                    || companions::of(&path).any(|(companion, _)| files::is_write_denied(&companion));
                if is_denied && tries < SHARING_TRIES {
                    tries += 1;
                    drop(file);
                    std::thread::sleep(SHARING_PAUSE);
                    continue;
                }
            }
            file.explain(set_up)?;
            return Ok(file);
        }
    }

    fn open_read_only(path: PathBuf, lock_timeout: Duration) -> Result<Self> {
        let file = Self::connect_read_only(path, lock_timeout)?;
        let current = file.current()?;
        if current.explain(current.retry_while_locked(|| current.format()))? != MIGRATIONS.len() {
            let path = current.path().display();
            return Err(Error::system(format!("{path} must be upgraded first, and this user may not write to it"))
                .hint("have its owner run `qlane status`, or any other command"));
        }
        Ok(file)
    }

    /// Reads nothing yet, so it works for a file of any format.
    pub(super) fn connect(path: PathBuf, lock_timeout: Duration) -> Result<Self> {
        let connect = || {
            // A log that is there already may be another program's, and is then not ours to checkpoint.
            let has_log = files::with_suffix(&path, "-wal").exists();
            let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            let connection = Connection::open_with_flags(&path, flags)?;
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
            configure(&connection)?;
            Ok(connection)
        };
        let connection = connect().map_err(|error| errors::explain(error, &path, lock_timeout))?;
        Ok(Self::new(connection, Access::ReadWrite, path, lock_timeout))
    }

    fn set_up(&self) -> anyhow::Result<()> {
        let format = self.format()?;
        // The file is now known to be ours, so closing it may checkpoint its log.
        self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        self.connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216")?;
        // A worker comes back to a page for each lane that it serves, and a load to the inner pages of its tables.
        self.connection.execute_batch("PRAGMA cache_size = -8000")?;
        if cfg!(target_vendor = "apple") {
            self.connection.execute_batch("PRAGMA fullfsync = ON")?;
        }
        if format != MIGRATIONS.len() {
            self.migrate()?;
            self.was_upgraded.set(format > 0);
        }
        self.apply_durability()
    }

    /// Follows the file's `durability` setting. One that cannot be read counts as the default, which is the safe one.
    pub(super) fn apply_durability(&self) -> anyhow::Result<()> {
        let stored = self.read_documents(ConfigEntry::KIND, Some(ConfigKey::Durability.word()))?.pop();
        let entry = stored.and_then(|stored| serde_json::from_str::<ConfigEntry>(&stored.json).ok());
        let wanted: Durability = entry.and_then(|entry| entry.value.parse().ok()).unwrap_or_default();
        if wanted != self.durability.get() {
            self.connection.pragma_update(None, "synchronous", wanted.word())?;
            self.durability.set(wanted);
            self.defers_sync.set(false);
        }
        Ok(())
    }

    /// The number of migrations that the file has had, which is 0 for a new one.
    pub(super) fn format(&self) -> anyhow::Result<usize> {
        // Another process may be creating the file, so the three questions need one snapshot.
        let _snapshot =
            if self.connection.is_autocommit() { Some(self.connection.unchecked_transaction()?) } else { None };
        let number = |pragma: &str| self.connection.query_row(pragma, [], |row| row.get::<_, i32>(0));
        // SQLite takes a file of one byte for an empty one, and would overwrite it.
        let is_one_byte = || self.path().metadata().is_ok_and(|file| file.len() == 1);
        let found = match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (APPLICATION_ID, version @ 1..) => version.unsigned_abs() as usize,
            (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 && !is_one_byte() => 0,
            _ => bail!(Problem::Foreign),
        };
        if found > MIGRATIONS.len() {
            bail!(Problem::Newer { found, known: MIGRATIONS.len() });
        }
        Ok(found)
    }

    fn migrate(&self) -> anyhow::Result<()> {
        switch_to_wal(&self.connection)?;
        let tx = rusqlite::Transaction::new_unchecked(&self.connection, rusqlite::TransactionBehavior::Immediate)?;
        // Another process may have migrated the file while this one waited for the lock.
        for migration in &MIGRATIONS[self.format()?..] {
            tx.execute_batch(migration)?;
        }
        tx.pragma_update(None, "application_id", APPLICATION_ID)?;
        tx.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        Ok(tx.commit()?)
    }
}

pub(super) fn switch_to_wal(connection: &Connection) -> anyhow::Result<()> {
    // SQLite gives the mode before it has written it, so only reading past that row shows a failure.
    let mut switch = connection.prepare("PRAGMA journal_mode = WAL")?;
    if switch.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<Vec<String>>>()? != ["wal"] {
        bail!(Problem::NoSharedMemory);
    }
    Ok(())
}

/// Makes sure that the file exists on a local disk, and returns its canonical path.
fn prepare_file(path: &Path, if_missing: IfMissing) -> Result<PathBuf> {
    let shown = path.display();
    match fs::metadata(path) {
        Ok(file) if file.is_file() => {
            if let Some(shared @ Shared::Network(_)) = mounts::shared_file_system(path) {
                return Err(on_shared_file_system(path, shared));
            }
        }
        Ok(_) => {
            return Err(Error::system(format!("{shown} is not a file")).hint("name a file with --db or QLANE_DB"));
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => create(path, if_missing)?,
        Err(error) => return Err(anyhow::Error::from(error).context(format!("cannot open {shown}")).into()),
    }
    Ok(path.canonicalize().with_context(|| format!("cannot open {shown}"))?)
}

fn on_shared_file_system(path: &Path, shared: Shared) -> Error {
    let (path, kind) = (path.display(), shared.name());
    Error::system(format!("{path} is on a network file system ({kind}), whose locks cannot be trusted"))
        .hint("keep it on a local disk")
}

pub(super) fn check_place_for_new_file(path: &Path) -> Result<()> {
    mounts::shared_file_system(files::parent(path)).map_or(Ok(()), |shared| Err(on_shared_file_system(path, shared)))
}

fn create(path: &Path, if_missing: IfMissing) -> Result<()> {
    let IfMissing::Create { mode, with_directory } = if_missing else {
        return Err(Error::not_found(format!("there is no database {}", path.display()))
            .hint("check --db and QLANE_DB, or create it with `qlane init`"));
    };
    let dir = files::parent(path);
    if with_directory {
        let created = fs::DirBuilder::new().recursive(true).mode(0o700).create(dir);
        created.with_context(|| format!("cannot create {}", dir.display()))?;
    }
    check_place_for_new_file(path)?;
    create_empty(path, mode).with_context(|| format!("cannot create {}", path.display())).map_err(|error| {
        Error::from(error).hint(format!("check that {} exists and that you may write to it", dir.display()))
    })
}

fn create_empty(path: &Path, mode: u32) -> io::Result<()> {
    match fs::File::options().write(true).create_new(true).mode(mode).open(path) {
        Ok(file) => {
            // The umask has narrowed the mode.
            file.set_permissions(fs::Permissions::from_mode(mode))?;
            files::sync_parent(path)
        }
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        Err(error) => Err(error),
    }
}

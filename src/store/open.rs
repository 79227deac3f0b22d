//! Opens a queue file, creating or migrating it if need be, and refuses what is not one.

use std::{
    fs, io,
    os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use rusqlite::{Connection, OpenFlags, OptionalExtension, config::DbConfig};

use super::{Store, errors, values::Json};
use crate::{
    model::{ConfigEntry, ConfigKey, Document, Durability, Error, Result},
    sys::files,
};

/// "qlan" in the file's header.
const APPLICATION_ID: i32 = 0x716c_616e;
/// A file's `user_version` is the number of these that it has had.
const MIGRATIONS: &[&str] = &[include_str!("../../sql/0001_schema.sql")];

#[derive(Clone, Debug)]
pub struct Location {
    pub path: PathBuf,
    /// The default file, which appears on first use together with its directory.
    pub is_default: bool,
    pub lock_timeout: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Creation {
    /// Only the default file may be created, so that a mistyped path is an error.
    DefaultOnly,
    Allowed {
        mode: u32,
    },
}

impl Creation {
    pub const PRIVATE: Self = Self::Allowed { mode: 0o600 };
}

impl Store {
    pub fn open(location: &Location, creation: Creation) -> Result<Self> {
        let path = prepare_file(location, creation)?;
        let connection = connect(&path).map_err(|error| errors::name_file(error, &path))?;
        let store = Self::new(connection, path, location.lock_timeout);
        store.patiently(|| store.set_up()).map_err(|error| store.explain(error))?;
        Ok(store)
    }

    pub fn create_at(path: &Path) -> Result<Self> {
        Self::open(
            &Location { path: path.to_owned(), is_default: false, lock_timeout: Duration::ZERO },
            Creation::PRIVATE,
        )
    }

    /// A connection for another thread.
    pub fn open_again(path: &Path) -> Result<Self> {
        let location = Location { path: path.to_owned(), is_default: false, lock_timeout: Duration::from_secs(5) };
        Self::open(&location, Creation::DefaultOnly)
    }

    fn set_up(&self) -> Result<()> {
        let current = self.version()? == MIGRATIONS.len();
        // Only now that the file is known to be ours may closing it fold its log in.
        self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        self.connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216")?;
        if cfg!(target_vendor = "apple") {
            self.connection.execute_batch("PRAGMA fullfsync = ON")?;
        }
        if !current {
            self.migrate()?;
        }
        self.apply_durability()
    }

    /// Follows the file's `durability` setting.
    pub fn apply_durability(&self) -> Result<()> {
        let sql = "SELECT body FROM documents WHERE kind = ? AND name = ?";
        let mut statement = self.connection.prepare_cached(sql)?;
        let entry =
            statement.query_row((ConfigEntry::KIND, ConfigKey::Durability.word()), |row| row.get(0)).optional()?;
        let wanted: Durability =
            entry.and_then(|Json::<ConfigEntry>(entry)| entry.value.parse().ok()).unwrap_or_default();
        if wanted != self.durability.get() {
            self.connection.pragma_update(None, "synchronous", wanted.word())?;
            self.durability.set(wanted);
        }
        Ok(())
    }

    /// The file's schema version; 0 for a new one.
    pub(super) fn version(&self) -> Result<usize> {
        let snapshot = self.connection.is_autocommit().then(|| self.connection.unchecked_transaction()).transpose()?;
        let number = |pragma: &str| self.connection.query_row(pragma, [], |row| row.get::<_, i32>(0));
        let version = match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (APPLICATION_ID, version @ 1..) => version.unsigned_abs() as usize,
            (0, 0) if self.is_blank(number("SELECT count(*) FROM sqlite_schema")?) => 0,
            _ => return Err(errors::foreign()),
        };
        drop(snapshot);
        if version > MIGRATIONS.len() {
            let known = MIGRATIONS.len();
            return Err(Error::system(format!("the queue file is from a newer qlane (format {version}, not {known})"))
                .hint("it was left untouched; upgrade qlane"));
        }
        Ok(version)
    }

    /// SQLite takes a file of one byte for an empty one, and would overwrite it.
    fn is_blank(&self, tables: i32) -> bool {
        tables == 0 && self.path.metadata().is_ok_and(|file| file.len() != 1)
    }

    fn migrate(&self) -> Result<()> {
        switch_to_wal(&self.connection)?;
        let tx = rusqlite::Transaction::new_unchecked(&self.connection, rusqlite::TransactionBehavior::Immediate)?;
        // Read again, since another process may have migrated while this one waited for the lock.
        for migration in &MIGRATIONS[self.version()?..] {
            tx.execute_batch(migration)?;
        }
        tx.pragma_update(None, "application_id", APPLICATION_ID)?;
        tx.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        Ok(tx.commit()?)
    }
}

pub(super) fn switch_to_wal(connection: &Connection) -> Result<()> {
    // SQLite gives the mode before it has written it, so only reading past that row shows a failure.
    let mut switch = connection.prepare("PRAGMA journal_mode = WAL")?;
    if switch.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<Vec<String>>>()? != ["wal"] {
        return Err(
            Error::system("the queue file is on a file system without shared memory").hint("keep it on a local disk")
        );
    }
    Ok(())
}

pub(super) fn connect(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // A log that is there already may be another program's, and is then not ours to fold in.
    let has_log = files::with_suffix(path, "-wal").exists();
    let connection = Connection::open_with_flags(path, flags)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
    // Without this, SQLite plans a statement again whenever a value that a partial index or a
    // LIMIT depends on is bound.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.busy_timeout(Duration::ZERO)?;
    connection.set_prepared_statement_cache_capacity(128);
    Ok(connection)
}

/// Makes sure that the file exists on a local disk, and returns its canonical path.
fn prepare_file(location: &Location, creation: Creation) -> Result<PathBuf> {
    let path = &location.path;
    let shown = path.display();
    let exists = match fs::metadata(path) {
        Ok(file) if file.is_file() => true,
        Ok(_) => {
            return Err(Error::system(format!("{shown} is not a file")).hint("name a file with --db or QLANE_DB"));
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => false,
        Err(error) => return Err(Error::system(format!("cannot open {shown}: {error}"))),
    };
    let mode = match creation {
        Creation::Allowed { mode } => mode,
        Creation::DefaultOnly if exists || location.is_default => 0o600,
        Creation::DefaultOnly => {
            return Err(Error::not_found(format!("there is no database {shown}"))
                .hint("check --db and QLANE_DB, or create it with `qlane init`"));
        }
    };
    let dir = files::parent(path);
    if !exists && location.is_default {
        let created = fs::DirBuilder::new().recursive(true).mode(0o700).create(dir);
        created.with_context(|| format!("cannot create {}", dir.display()))?;
    }
    if let Some(kind) = files::network_file_system(if exists { path } else { dir }) {
        return Err(Error::system(format!(
            "{shown} is on a network file system ({kind}), whose locks cannot be trusted"
        ))
        .hint("keep it on a local disk"));
    }
    if !exists {
        create(path, mode).map_err(|error| {
            Error::system(format!("cannot create {shown}: {error}"))
                .hint(format!("check that {} exists and that you may write to it", dir.display()))
        })?;
    }
    Ok(path.canonicalize().with_context(|| format!("cannot open {shown}"))?)
}

fn create(path: &Path, mode: u32) -> io::Result<()> {
    match fs::File::options().write(true).create_new(true).mode(mode).open(path) {
        // Set again, because the umask has narrowed it.
        Ok(file) => file.set_permissions(fs::Permissions::from_mode(mode)).and_then(|()| files::sync_parent(path)),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        Err(error) => Err(error),
    }
}

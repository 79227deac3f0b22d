//! Finds a store's schema, creating or migrating it if need be, and refuses what is not one.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use anyhow::Context;
use sha2::{Digest, Sha256};

use super::{
    connection::{COMMIT, Connection},
    database::Database,
    errors,
    locks::Locks,
    rows,
    server::{Server, quote_name},
};
use crate::{
    model::{ConfigEntry, ConfigKey, Document, Error, ErrorKind, Result},
    sys::{self, user},
};

/// A schema's `format` is the number of these that it has had.
const MIGRATIONS: &[&str] =
    &[include_str!("../../../sql/postgres/0001_schema.sql"), include_str!("../../../sql/postgres/0002_output.sql")];
const OLDEST_SERVER: i64 = 14_00_00;

impl Database {
    pub fn open(server: &Server, may_create: bool, lock_timeout: Duration) -> Result<Self> {
        let mut database = Self {
            server: server.clone(),
            connection: RefCell::new(Connection::new(server)?),
            locks: Locks::of_schema(&server.schema),
            sender: sys::random_id().to_string(),
            lock_timeout: Cell::new(lock_timeout),
            leases: RefCell::default(),
            lease_length: Cell::default(),
            side_name: String::new(),
            claim_page: Cell::default(),
            may_write: true,
            was_upgraded: false,
        };
        // Nearly always the store is there and current, which one question shows. If not, `set_up` finds out why.
        match database.read_identity() {
            Ok(format) if is_current(format) => {}
            Err(error) if error.kind == ErrorKind::Unreachable || !database.connection.get_mut().is_open() => {
                return Err(error);
            }
            found => {
                database.was_upgraded = found.is_ok();
                database.set_up(may_create)?;
                database.read_identity()?;
            }
        }
        Ok(database)
    }

    /// Returns the schema's format.
    fn read_identity(&mut self) -> Result<i64> {
        let identity = request!(
            query!("transaction/identity"),
            ConfigEntry::KIND,
            ConfigKey::WorkerLease.word(),
            self.server.quoted_schema()
        );
        let found = self.connection.get_mut().run_first(identity)?;
        let mut read = || {
            let row = found.first().context("its header row is missing")?;
            let config = Vec::from_iter(rows::json::<ConfigEntry>(row, 1)?);
            self.lease_length
                .set(ConfigEntry::value(&config, ConfigKey::WorkerLease).context("its lease is unreadable")?);
            let place =
                Sha256::digest(format!("{} {} {}", row.try_get::<_, &str>(0)?, self.server.schema, user::host_label()));
            self.side_name = place[..12].iter().map(|byte| format!("{byte:02x}")).collect();
            self.may_write = row.try_get(2)?;
            anyhow::Ok(row.try_get(3)?)
        };
        read().map_err(|error| errors::damaged(&self.server, error))
    }

    fn set_up(&self, may_create: bool) -> Result<()> {
        let connection = &mut *self.connection.borrow_mut();
        let found = format(connection, &self.server, "BEGIN READ ONLY", false);
        connection.roll_back();
        match found? {
            0 if !may_create => Err(errors::missing(&self.server)),
            current if current == MIGRATIONS.len() => Ok(()),
            _ => migrate(connection, &self.server).inspect_err(|_| connection.roll_back()),
        }
    }
}

/// Whether a store has been created there.
pub fn exists(server: &Server) -> Result<bool> {
    Ok(format(&mut Connection::new(server)?, server, "BEGIN READ ONLY", false)? > 0)
}

fn is_current(format: i64) -> bool {
    format == MIGRATIONS.len() as i64
}

pub(super) fn refuse_newer(server: &Server, format: i64) -> Result<()> {
    let known = MIGRATIONS.len();
    if format > known as i64 {
        return Err(Error::new(
            ErrorKind::Undecodable,
            format!("{} is from a newer qlane (format {format}, not {known})", server.url()),
        )
        .hint("it was left untouched; upgrade qlane"));
    }
    Ok(())
}

/// Begins a transaction, and returns the number of migrations that the schema has had. That is 0 for one that is
/// missing or empty.
fn format(connection: &mut Connection, server: &Server, begin: &'static str, locks: bool) -> Result<usize> {
    let requests = || {
        let lock = request!("SELECT pg_advisory_xact_lock($1)", Locks::of_schema(&server.schema).store());
        locks
            .then_some(lock)
            .into_iter()
            .chain([request!(query!("transaction/survey"), server.schema.as_str())])
            .collect()
    };
    let unreadable = |error| errors::damaged(server, error);
    let survey = connection.begin(begin, requests)?.concat().pop().ok_or_else(|| errors::missing(server))?;
    let version: i64 = survey.try_get(0).map_err(unreadable)?;
    let encoding: &str = survey.try_get(1).map_err(unreadable)?;
    let tables: Vec<&str> = survey.try_get(2).map_err(unreadable)?;
    let may_use: bool = survey.try_get(3).map_err(unreadable)?;
    let (url, schema) = (server.url(), &server.schema);
    if version < OLDEST_SERVER {
        return Err(
            Error::system(format!("{url} runs PostgreSQL {}", version / 10_000)).hint("qlane needs 14 or later")
        );
    }
    if encoding != "UTF8" {
        return Err(Error::system(format!("{url} has the encoding {encoding}, in which not every key fits"))
            .hint("use a database from `createdb -E UTF8`"));
    }
    if !may_use {
        return Err(Error::system(format!("{url}: the role may not use the schema '{schema}'"))
            .hint(format!("have its owner run: GRANT USAGE ON SCHEMA {} TO ...", server.quoted_schema())));
    }
    if tables.is_empty() {
        return Ok(0);
    }
    if !["store", "slots"].iter().all(|table| tables.contains(table)) {
        return Err(Error::system(format!("the schema '{schema}' in {url} is not qlane's, and was left untouched"))
            .hint("name another with ?schema=NAME"));
    }
    let row = connection.send(&[request!("SELECT format FROM store")])?.concat().pop();
    let format =
        row.ok_or_else(|| errors::damaged(server, "its header row is missing"))?.try_get(0).map_err(unreadable)?;
    refuse_newer(server, format)?;
    Ok(format.unsigned_abs() as usize)
}

fn cannot_create(error: Error, server: &Server) -> Error {
    if error.kind != ErrorKind::System {
        return error;
    }
    let (database, role) = (quote_name(server.database()), quote_name(server.role()));
    error.hint(format!("have its owner run: GRANT CREATE ON DATABASE {database} TO {role}"))
}

/// Another process may have migrated the schema while this one waited for the lock.
fn migrate(connection: &mut Connection, server: &Server) -> Result<()> {
    let had = format(connection, server, "BEGIN ISOLATION LEVEL READ COMMITTED", true)?;
    // IF NOT EXISTS would need the right to create schemas, which the owner of an empty one can do without.
    let existing = request!("SELECT FROM pg_namespace WHERE nspname = $1", server.schema.as_str());
    if connection.send(&[existing])?.concat().is_empty() {
        refuse_publication(connection, server)?;
        connection
            .run_script(&format!("CREATE SCHEMA {}", server.quoted_schema()))
            .map_err(|error| cannot_create(error, server))?;
    }
    for migration in &MIGRATIONS[had..] {
        connection.run_script(migration)?;
    }
    connection.send(&[request!("UPDATE store SET format = $1", MIGRATIONS.len()), request!(COMMIT)]).map(drop)
}

/// Such a publication would take in the new tables, and its replica stops at the first row of a table that it lacks.
fn refuse_publication(connection: &mut Connection, server: &Server) -> Result<()> {
    let found = connection.send(&[request!("SELECT pubname::text FROM pg_publication WHERE puballtables")])?.concat();
    let Some(name) = found.first().and_then(|row| row.try_get::<_, &str>(0).ok()) else { return Ok(()) };
    let problem =
        format!("the publication '{name}' in {} is for all tables, so qlane's would halt its replica", server.url());
    Err(Error::conflict(problem).hint(format!(
        "use another database or publish tables by name; if the replica will have them too, first run: CREATE SCHEMA {}",
        server.quoted_schema()
    )))
}

//! A connection to a source's server: its transactions, and errors that name the source and say what to do.

use std::{
    cell::{Cell, RefCell},
    time::{Duration, Instant},
};

use serde::de::DeserializeOwned;

use super::name::Name;
use crate::{
    model::{Error, ErrorKind, Result, Source},
    pipeline::source::sql::joined,
    store::{
        Server,
        client::{Cause, Client, Failure, TextRow},
    },
    sys::files,
};

/// The least time that a server gets to accept a connection.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// How long a query may go without an answer, unless the caller says otherwise.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(300);
/// The application has the tables to itself for this long between two tries to get a lock.
const LOCK_PAUSE: Duration = Duration::from_millis(150);
const BEGIN_READ: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY";
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED";

pub struct SourceServer {
    source: Source,
    busy_timeout: Duration,
    answer_timeout: Duration,
    /// `None` once it is lost. The next transaction connects again.
    client: RefCell<Option<Client>>,
    is_in_transaction: Cell<bool>,
}

type Visit<'a> = &'a mut dyn FnMut(TextRow) -> Result<()>;

/// Text as a constant, whatever `standard_conforming_strings` says.
pub fn literal(text: &str) -> String {
    let quoted = text.replace('\'', "''");
    if text.contains('\\') { format!("E'{}'", quoted.replace('\\', r"\\")) } else { format!("'{quoted}'") }
}

/// What the server made of a script, if that is what the error is about.
pub fn cause(error: &Error) -> Option<Cause> {
    error.root_cause().downcast_ref::<Failure>().map(|failure| failure.cause)
}

impl SourceServer {
    pub fn open(source: &Source, busy_timeout: Duration) -> Result<Self> {
        let db = Self {
            source: source.clone(),
            busy_timeout,
            answer_timeout: ANSWER_TIMEOUT,
            client: RefCell::default(),
            is_in_transaction: Cell::new(false),
        };
        db.connect()?;
        Ok(db)
    }

    pub fn with_answer_timeout(self, answer_timeout: Duration) -> Self {
        Self { answer_timeout, ..self }
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    fn connect(&self) -> Result<()> {
        let Source { path, password_file, .. } = &self.source;
        let connect = || {
            let password =
                password_file.as_ref().map(|file| files::read_small_text(Source::PASSWORD_OPTION, file)).transpose()?;
            let server = Server::parse_stored(path, password.as_deref(), Source::PASSWORD_OPTION)?;
            Client::connect(&server, self.busy_timeout.max(CONNECT_TIMEOUT))
        };
        let client = connect().map_err(|error| error.at(format_args!("source '{}'", self.name())))?;
        self.client.replace(Some(client));
        Ok(())
    }

    /// Whether another URL leads to this database, or to a physical copy of it.
    pub fn is_same_as(&self, other: &Source) -> Result<bool> {
        let sql = "SELECT json_build_array(system_identifier::text, current_database()) FROM pg_control_system()";
        Ok(self.json::<[String; 2]>(sql)? == Self::open(other, self.busy_timeout)?.json::<[String; 2]>(sql)?)
    }

    /// A text that stays the same for as long as no transaction on the server commits a change.
    pub fn write_mark(&self) -> Result<String> {
        Ok(self.json("SELECT to_json(pg_current_snapshot()::text)")?.pop().unwrap_or_default())
    }

    /// Sends a script as it is, and visits its rows. An error from `visit` ends the connection.
    pub(super) fn send(&self, script: &str, visit: Visit) -> Result<()> {
        let Some(client) = self.client.take() else {
            return Err(Error::new(
                ErrorKind::Unreachable,
                format!("the connection to source '{}' was lost", self.name()),
            ));
        };
        let mut visited = Ok(());
        let ran = client.run(script, self.answer_timeout, &mut |row| {
            visited = visit(row);
            visited.is_ok()
        });
        visited?;
        if !ran.as_ref().is_err_and(|failure| failure.cause == Cause::Lost) {
            self.client.replace(Some(client));
        }
        ran.map_err(|failure| self.explain(failure))
    }

    /// Sends the script that starts a transaction, on a new connection if the old one was lost while idle.
    fn send_first(&self, begin: &str, rest: &str, visit: Visit) -> Result<()> {
        let script = format!("{begin};\n{}{rest}", query!("settings"));
        if self.client.borrow().is_some() {
            let mut has_rows = false;
            let sent = self.send(&script, &mut |row| {
                has_rows = true;
                visit(row)
            });
            if has_rows || !sent.as_ref().is_err_and(|error| error.kind == ErrorKind::Unreachable) {
                return sent;
            }
        }
        self.connect()?;
        self.send(&script, visit)
    }

    fn roll_back(&self) {
        self.is_in_transaction.set(false);
        // If this fails the connection is gone, and the transaction with it.
        let _ = self.send("ROLLBACK", &mut |_| Ok(()));
    }

    /// Runs a script in the transaction that is open, or else in one of its own. It must be safe to run twice.
    pub(super) fn each(&self, script: &str, visit: Visit) -> Result<()> {
        if self.is_in_transaction.get() {
            return self.send(script, visit);
        }
        self.send_first(BEGIN, &format!("{script};\nCOMMIT"), visit).inspect_err(|_| self.roll_back())
    }

    pub(super) fn execute(&self, script: &str) -> Result<()> {
        self.each(script, &mut |_| Ok(()))
    }

    /// The rows of a query that has one column, of JSON.
    pub(super) fn json<T: DeserializeOwned>(&self, sql: &str) -> Result<Vec<T>> {
        let mut all = Vec::new();
        self.each(sql, &mut |row| {
            all.push(serde_json::from_str(row.get(0).unwrap_or("null")).map_err(anyhow::Error::from)?);
            Ok(())
        })?;
        Ok(all)
    }

    /// Runs `work` on one snapshot. It runs again if a migration gets in its way.
    pub(super) fn snapshot<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        self.retry_while_locked(|| {
            self.begin(BEGIN_READ)?;
            let value = work()?;
            let outdated = self.json::<i64>(concat!(query!("outdated_snapshot"), ";\nCOMMIT"))?;
            self.is_in_transaction.set(false);
            if outdated.is_empty() { Ok(value) } else { Err(self.locked()) }
        })
    }

    /// Runs `work` in a transaction that can write nothing.
    pub(super) fn read_only<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        self.retry_while_locked(|| {
            self.begin(BEGIN_READ)?;
            work().inspect(|_| self.roll_back())
        })
    }

    fn begin(&self, begin: &str) -> Result<()> {
        self.send_first(begin, "", &mut |_| Ok(()))?;
        self.is_in_transaction.set(true);
        Ok(())
    }

    /// Runs the statements, and leaves their transaction open.
    pub(super) fn begin_write(&self, statements: &[String]) -> Result<()> {
        let script = statements.join(";\n");
        let written = self.retry_while_locked(|| {
            self.begin(BEGIN)?;
            self.wait_out_autovacuum(&script)?;
            self.execute(&format!("SELECT pg_advisory_xact_lock(hashtext('qlane_capture'));\n{script}"))
        });
        match written {
            Err(error) if cause(&error) == Some(Cause::Denied) => {
                Err(error.hint(format!("have an owner run: {script}")))
            }
            written => written,
        }
    }

    /// Autovacuum gives way only to a lock that has been waited for longer than `deadlock_timeout`. The weakest lock
    /// that it conflicts with can wait that long without keeping the application's reads and writes waiting.
    fn wait_out_autovacuum(&self, script: &str) -> Result<()> {
        #[derive(serde::Deserialize)]
        struct Vacuumed {
            name: Name,
            root: Name,
            is_ours: bool,
        }
        let mut tables = self.json::<Vacuumed>(query!("vacuumed"))?;
        tables.retain(|table| script.contains(&table.root.sql()) || (table.is_ours && script.contains("DROP ")));
        if tables.is_empty() {
            return Ok(());
        }
        self.execute(&format!(
            "SELECT set_config('lock_timeout', (least(setting::int, 3000) + 500)::text, true) \
             FROM pg_settings WHERE name = 'deadlock_timeout';
             LOCK TABLE {} IN SHARE UPDATE EXCLUSIVE MODE;\n{}",
            joined(&tables, ", ", |table| format!("ONLY {}", table.name.sql())),
            query!("settings")
        ))
    }

    pub(super) fn commit_write(&self) -> Result<()> {
        self.is_in_transaction.set(false);
        self.send("COMMIT", &mut |_| Ok(()))
    }

    fn retry_while_locked<T>(&self, mut transaction: impl FnMut() -> Result<T>) -> Result<T> {
        let started = Instant::now();
        loop {
            match transaction().inspect_err(|_| self.roll_back()) {
                Err(error) if error.kind == ErrorKind::SourceLocked && started.elapsed() < self.busy_timeout => {
                    std::thread::sleep(LOCK_PAUSE);
                }
                result => return result,
            }
        }
    }

    fn locked(&self) -> Error {
        let Source { name, path, .. } = &self.source;
        Error::new(ErrorKind::SourceLocked, format!("a table in source '{name}' ({path}) is locked by another session"))
            .hint("its changes wait there until that lets go")
    }

    fn explain(&self, failure: Failure) -> Error {
        let Source { name, path, .. } = &self.source;
        let place = format!("source '{name}' ({path})");
        match failure.cause {
            Cause::Locked => self.locked(),
            Cause::Lost => Error::caused_by(ErrorKind::Unreachable, failure)
                .at(format_args!("cannot reach {place}"))
                .hint("its changes wait there until it is back"),
            Cause::Denied => Error::caused_by(ErrorKind::Conflict, failure).at(place),
            Cause::Missing | Cause::BadConstant | Cause::BadTime => {
                Error::caused_by(ErrorKind::Usage, failure).at(place)
            }
            Cause::Other => Error::caused_by(ErrorKind::System, failure).at(place),
        }
    }
}

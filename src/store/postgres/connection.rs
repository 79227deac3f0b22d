//! Sends batches of statements over one connection, and opens another when that is lost.

use std::{
    pin::pin,
    time::{Duration, Instant},
};

use foldhash::HashMap;
use futures_util::{
    FutureExt, StreamExt,
    future::{join_all, try_join_all},
};
use tokio::runtime::Runtime;
use tokio_postgres::{Client, Row, Statement, types::Type};

use super::{connect, errors, request::Request, server::Server};
use crate::model::{Error, ErrorKind, Result};

pub const COMMIT: &str = "COMMIT";

/// Preparing statements pays only on a connection that has had this many transactions.
const PREPARE_AFTER: u32 = 20;
/// Until then, and behind a pooler, it pays for a statement that one transaction has sent this many times.
const PREPARE_AFTER_REPEATS: u32 = 8;
/// A login that fails after this long has met a silent server, which is then left alone for as long.
const SILENCE: Duration = Duration::from_secs(1);

pub struct Connection {
    server: Server,
    session: Option<Session>,
    transactions: u32,
    /// How many sessions it has lost.
    lost_sessions: u64,
    is_in_transaction: bool,
    silent_at: Option<Instant>,
    /// How long to wait for any answer. Without one, a server that has gone silent is waited for.
    pub timeout: Option<Duration>,
    /// Last, since the session's task must end before it.
    runtime: Runtime,
}

struct Session {
    client: Client,
    /// Whether settings and named statements outlast a transaction. Behind a pooler they do not.
    is_ours_alone: bool,
    prepared: HashMap<&'static str, Statement>,
    /// How often this transaction has sent each statement that is not prepared.
    repeats: HashMap<&'static str, u32>,
}

impl Session {
    fn new(client: Client, is_ours_alone: bool) -> Self {
        Self { client, is_ours_alone, prepared: HashMap::default(), repeats: HashMap::default() }
    }

    fn should_prepare(&mut self, sql: &'static str) -> bool {
        if self.prepared.contains_key(sql) {
            return false;
        }
        let repeats = self.repeats.entry(sql).or_default();
        *repeats += 1;
        self.is_ours_alone || *repeats > PREPARE_AFTER_REPEATS
    }

    /// For the end of a transaction, after which a pooler may hand the session to someone else.
    fn close_statements(&mut self) {
        self.repeats.clear();
        self.prepared.clear();
    }
}

impl Connection {
    pub fn new(server: &Server) -> Result<Self> {
        Ok(Self {
            server: server.clone(),
            session: None,
            transactions: 0,
            lost_sessions: 0,
            is_in_transaction: false,
            silent_at: None,
            timeout: None,
            runtime: connect::runtime()?,
        })
    }

    /// Sends the start of a transaction: `begin`, the settings, and then `more`. A connection that turns out to have
    /// been lost while idle is replaced.
    pub fn begin(&mut self, begin: &'static str, more: impl Fn() -> Vec<Request>) -> Result<Vec<Vec<Row>>> {
        self.transactions = self.transactions.saturating_add(1);
        loop {
            let is_fresh = self.session.is_none();
            if is_fresh || self.transactions == PREPARE_AFTER {
                self.open()?;
            }
            let mut requests = vec![request!(begin)];
            if self.session.as_ref().is_some_and(|session| !session.is_ours_alone) {
                requests.push(self.settings(true));
            }
            self.is_in_transaction = true;
            let own = requests.len();
            requests.extend(more());
            match self.send(&requests) {
                Ok(mut answers) => return Ok(answers.split_off(own)),
                Err(lost) if lost.kind == ErrorKind::Unreachable && !is_fresh => {}
                Err(error) => {
                    self.roll_back();
                    return Err(error);
                }
            }
        }
    }

    /// Runs one statement in the transaction that is open, or else in one of its own. It must be safe to run twice.
    pub fn run_alone(&mut self, request: impl Fn() -> Request) -> Result<Vec<Row>> {
        if self.is_in_transaction {
            return Ok(self.send(&[request()])?.concat());
        }
        let answers = self.begin("BEGIN ISOLATION LEVEL READ COMMITTED", || vec![request(), request!(COMMIT)])?;
        Ok(answers.concat())
    }

    /// Runs one statement on a new connection, with none of the settings. `{schema}` in it is filled in.
    pub fn run_first(&mut self, Request { sql, params }: Request) -> Result<Vec<Row>> {
        if self.session.is_none() {
            self.open()?;
        }
        let sql = sql.replace("{schema}", &self.server.quoted_schema());
        let typed: Vec<_> = params.iter().map(|param| (&*param.value, param.kind.clone())).collect();
        self.wait(self.session()?.client.query_typed(&sql, &typed))?.map_err(|error| self.explain(&error))
    }

    pub fn is_open(&self) -> bool {
        self.session.is_some()
    }

    /// Changes whenever the connection is lost.
    pub fn sessions(&self) -> u64 {
        self.lost_sessions
    }

    fn settings(&self, is_local: bool) -> Request {
        request!(query!("transaction/settings"), is_local, self.server.quoted_schema())
    }

    /// A worker asks several things in a turn of its loop, and must not wait out a silent server for each.
    fn open(&mut self) -> Result<()> {
        if self.session.is_none() && self.silent_at.is_some_and(|at| at.elapsed() < SILENCE) {
            return Err(errors::unreachable(&self.server, "it did not answer"));
        }
        let began = Instant::now();
        let opened = self.log_in();
        self.silent_at = (opened.is_err() && self.timeout.is_some() && began.elapsed() > SILENCE).then(Instant::now);
        opened
    }

    fn log_in(&mut self) -> Result<()> {
        if self.transactions >= PREPARE_AFTER {
            match connect::connect_directly(&self.runtime, &self.server, self.timeout, drop) {
                Ok(Some(client)) => {
                    self.session = Some(Session::new(client, true));
                    return self.send(&[self.settings(false)]).map(drop);
                }
                Err(error) if self.session.is_none() => return Err(error),
                // The session that it has will do, as when the server has no room for another.
                Ok(None) | Err(_) => {}
            }
        }
        if self.session.is_none() {
            let client = connect::connect(&self.runtime, &self.server, self.timeout, |_| {}, drop)?;
            self.session = Some(Session::new(client, false));
        }
        Ok(())
    }

    fn wait<T>(&self, future: impl Future<Output = T>) -> Result<T> {
        let Some(timeout) = self.timeout else { return Ok(self.runtime.block_on(future)) };
        let answered = self.runtime.block_on(async { tokio::time::timeout(timeout, future).await });
        answered.map_err(|_| errors::unreachable(&self.server, "it has stopped answering"))
    }

    /// Sends the requests in one round trip, and returns the rows of each. Any error fails them all.
    pub fn send(&mut self, requests: &[Request]) -> Result<Vec<Vec<Row>>> {
        self.send_needing(requests.len(), requests)
    }

    /// The same, but only the first `needed` of them have to succeed.
    pub fn send_needing(&mut self, needed: usize, requests: &[Request]) -> Result<Vec<Vec<Row>>> {
        let commits = requests.iter().any(|request| request.sql == COMMIT);
        let answers = self.prepare(requests, commits).and_then(|()| self.exchange(needed, requests));
        if answers.as_ref().is_err_and(|error| error.kind == ErrorKind::Unreachable) {
            self.close();
        }
        if commits {
            self.is_in_transaction = false;
        }
        answers
    }

    fn session(&self) -> Result<&Session> {
        self.session.as_ref().ok_or_else(|| errors::unreachable(&self.server, "the connection was lost"))
    }

    fn explain(&self, error: &tokio_postgres::Error) -> Error {
        errors::explain(error, &self.server)
    }

    fn prepare(&mut self, requests: &[Request], commits: bool) -> Result<()> {
        // Statements are prepared before the batch is sent, and so before a BEGIN in it has set the search path.
        let begins = requests.first().is_some_and(|request| request.sql.starts_with("BEGIN"));
        if let Some(session) = &mut self.session
            && !session.is_ours_alone
            && (begins || commits || !self.is_in_transaction)
        {
            session.close_statements();
            return Ok(());
        }
        let is_due =
            |request: &&Request| self.session.as_mut().is_some_and(|session| session.should_prepare(request.sql));
        let due: Vec<_> = requests.iter().filter(is_due).collect();
        if due.is_empty() {
            return Ok(());
        }
        let client = &self.session()?.client;
        let prepare = async |Request { sql, params }: &Request| {
            let kinds: Vec<_> = params.iter().map(|param| param.kind.clone()).collect();
            Ok((*sql, client.prepare_typed(sql, &kinds).await?))
        };
        let prepared = self.wait(try_join_all(due.into_iter().map(prepare)))?.map_err(|error| self.explain(&error))?;
        if let Some(session) = &mut self.session {
            session.prepared.extend(prepared);
        }
        Ok(())
    }

    fn exchange(&self, needed: usize, requests: &[Request]) -> Result<Vec<Vec<Row>>> {
        let Session { client, prepared, .. } = self.session()?;
        // Each future sends its statement when it is first polled, and they are polled in order.
        let answer = async |Request { sql, params }: &Request| match prepared.get(sql) {
            Some(statement) => {
                client.query(statement, &params.iter().map(|param| &*param.value).collect::<Vec<_>>()).await
            }
            None => {
                let typed: Vec<_> = params.iter().map(|param| (&*param.value, param.kind.clone())).collect();
                client.query_typed(sql, &typed).await
            }
        };
        let answers = self.wait(join_all(requests.iter().map(answer)))?;
        answers.into_iter().take(needed).map(|answer| answer.map_err(|error| self.explain(&error))).collect()
    }

    /// Visits the rows of a query as they arrive, so that they need not fit in memory.
    pub fn stream(&mut self, sql: &str, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        let client = &self.session()?.client;
        let visited = self.runtime.block_on(async {
            let rows = client.query_typed_raw(sql, std::iter::empty::<(i64, Type)>()).await;
            let mut rows = pin!(rows.map_err(|error| self.explain(&error))?);
            while let Some(row) = rows.next().await {
                visit(row.map_err(|error| self.explain(&error))?)?;
            }
            Ok(())
        });
        // The server would send all the other rows first.
        visited.inspect_err(|_| self.close())
    }

    /// Runs statements that take no parameters, such as a migration's.
    pub fn run_script(&mut self, script: &str) -> Result<()> {
        if self.session.is_none() {
            self.open()?;
        }
        self.wait(self.session()?.client.batch_execute(script))?.map_err(|error| self.explain(&error))
    }

    /// Ends a transaction that was not committed, without waiting for the answer. If that fails, so does the
    /// connection, which ends it too.
    pub fn roll_back(&mut self) {
        self.is_in_transaction = false;
        if let Some(session) = &mut self.session {
            if !session.is_ours_alone {
                session.close_statements();
            }
            // The first poll hands the statement to the connection's task, and one turn of the runtime sends it.
            session.client.batch_execute("ROLLBACK").now_or_never();
            self.runtime.block_on(tokio::task::yield_now());
        }
    }

    /// A task that waits for a silent server would keep its socket open, so the runtime goes with the session.
    fn close(&mut self) {
        self.lost_sessions += 1;
        self.session = None;
        if let Ok(fresh) = connect::runtime() {
            std::mem::replace(&mut self.runtime, fresh).shutdown_background();
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // One turn of the runtime says goodbye, so that the server logs no lost connection.
        self.session = None;
        self.runtime.block_on(tokio::task::yield_now());
    }
}

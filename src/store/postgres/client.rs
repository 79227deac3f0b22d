//! A plain connection to a database that is not qlane's own, where every statement and every value is text.
//!
//! It keeps nothing in the session, so a pooler may stand in between.

use std::{
    fmt,
    pin::pin,
    time::{Duration, Instant},
};

use futures_util::StreamExt;
use tokio::runtime::Runtime;
use tokio_postgres::{SimpleQueryMessage, SimpleQueryRow, error::SqlState};

use super::{connect, errors, login, server::Server};
use crate::model::{ErrorKind, Result};

const BETWEEN_PROBES: Duration = Duration::from_secs(5);
const PROBE_TIMEOUT: Duration = Duration::from_secs(3);

pub type TextRow = SimpleQueryRow;

pub struct Client {
    client: tokio_postgres::Client,
    server: Server,
    /// Last, since the client must be dropped before it.
    runtime: DrainOnDrop,
}

/// Runs once more when it is dropped, to send the Terminate message, so that the server logs no lost connection.
struct DrainOnDrop(Runtime);

/// Why a script failed.
#[derive(Debug)]
pub struct Failure {
    pub cause: Cause,
    words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The connection is of no more use.
    Lost,
    /// Another session was in the way.
    Locked,
    Denied,
    /// A schema, table or column is not there, or has a type that does not fit.
    Missing,
    /// A constant in the script is not a value of its type.
    BadConstant,
    /// The same for a date or a time.
    BadTime,
    Other,
}

impl Client {
    pub fn connect(server: &Server, timeout: Duration) -> Result<Self> {
        let runtime = DrainOnDrop(connect::runtime()?);
        let client = connect::connect(&runtime.0, server, Some(timeout), |_| {}, drop)?;
        Ok(Self { client, server: server.clone(), runtime })
    }

    /// Runs a script in one round trip, and visits its rows as they arrive. If `visit` returns false, the rest are
    /// still on their way and the client must be dropped. `timeout` limits each wait for the server.
    pub fn run(&self, script: &str, timeout: Duration, visit: &mut dyn FnMut(TextRow) -> bool) -> Result<(), Failure> {
        self.runtime.0.block_on(async {
            let mut messages = pin!(self.client.simple_query_raw(script).await.map_err(|error| self.failure(&error))?);
            while let Some(message) = self.wait(timeout, messages.next()).await? {
                if let SimpleQueryMessage::Row(row) = message.map_err(|error| self.failure(&error))?
                    && !visit(row)
                {
                    break;
                }
            }
            Ok(())
        })
    }

    /// A slow query and a server that has gone silent sound alike, so a long wait asks whether it still takes logins.
    async fn wait<T>(&self, timeout: Duration, answer: impl Future<Output = T>) -> Result<T, Failure> {
        let fall_silent = async {
            loop {
                tokio::time::sleep(BETWEEN_PROBES).await;
                let began = Instant::now();
                let probe = login::log_in(&self.server, &self.server.config, PROBE_TIMEOUT);
                if Box::pin(probe).await.is_err() && began.elapsed() >= PROBE_TIMEOUT {
                    return;
                }
            }
        };
        tokio::select! {
            biased;
            answer = answer => Ok(answer),
            _ = async { tokio::time::timeout(timeout, fall_silent).await } => {
                Err(Failure { cause: Cause::Lost, words: "it has stopped answering".to_owned() })
            }
        }
    }

    fn failure(&self, error: &tokio_postgres::Error) -> Failure {
        let explained = errors::explain(error, &self.server);
        let Some(refusal) = error.as_db_error() else {
            return Failure { cause: Cause::Lost, words: explained.root_cause().to_string() };
        };
        let cause = match *refusal.code() {
            _ if explained.kind == ErrorKind::Unreachable => Cause::Lost,
            _ if matches!(explained.kind, ErrorKind::Locked | ErrorKind::Contended) => Cause::Locked,
            SqlState::INSUFFICIENT_PRIVILEGE => Cause::Denied,
            SqlState::INVALID_SCHEMA_NAME => Cause::Missing,
            ref code if code.code().starts_with("42") => Cause::Missing,
            SqlState::INVALID_DATETIME_FORMAT if refusal.position().is_some() => Cause::BadTime,
            // Only an error in the script's own text has a position.
            ref code if code.code().starts_with("22") && refusal.position().is_some() => Cause::BadConstant,
            _ => Cause::Other,
        };
        Failure { cause, words: refusal.message().to_owned() }
    }
}

impl Drop for DrainOnDrop {
    fn drop(&mut self) {
        self.0.block_on(tokio::task::yield_now());
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl std::error::Error for Failure {}

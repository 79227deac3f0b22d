//! Turns the client's errors into ones that name the cause and the next step.

use std::fmt::Display;

use tokio_postgres::error::{DbError, SqlState};

use super::server::{Server, quote_name};
use crate::model::{Error, ErrorKind};

pub fn unreachable(server: &Server, cause: impl Display) -> Error {
    Error::new(ErrorKind::Unreachable, cause.to_string())
        .at(format_args!("cannot reach {}", server.url()))
        .hint("check that the server runs and that the URL is right, and try again")
}

/// A standby, which may be about to take over.
pub fn read_only(server: &Server) -> Error {
    unreachable(server, "it is read-only, as a standby is")
        .hint("name the primary, or all the hosts, as in postgres://USER@ONE,TWO/DATABASE; or turn default_transaction_read_only off")
}

pub fn damaged(server: &Server, detail: impl Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("{} is damaged: {detail}", server.url()))
        .hint("run `qlane db check`; `qlane db restore` brings back a backup")
}

pub fn missing(server: &Server) -> Error {
    Error::not_found(format!("there is no qlane schema '{}' in {}", server.schema, server.url()))
        .hint("check --db and QLANE_DB, or create it with `qlane init`")
}

/// The connection was lost after a COMMIT had been sent.
pub fn unknown_commit(lost: &Error) -> Error {
    Error::system(format!("it is unknown whether the change was made: {}", lost.message()))
        .hint("look before you repeat it; --dedup makes an enqueue safe to repeat")
}

pub fn explain(error: &tokio_postgres::Error, server: &Server) -> Error {
    if let Some(refusal) = error.as_db_error() {
        return explain_refusal(refusal, server);
    }
    match std::error::Error::source(error) {
        Some(cause) => unreachable(server, cause),
        None => unreachable(server, error),
    }
}

pub fn explain_refusal(error: &DbError, server: &Server) -> Error {
    let (url, said) = (server.url(), error.message());
    match *error.code() {
        SqlState::T_R_DEADLOCK_DETECTED | SqlState::T_R_SERIALIZATION_FAILURE => Error::new(ErrorKind::Contended, said),
        SqlState::LOCK_NOT_AVAILABLE => Error::new(ErrorKind::Locked, format!("{url} stayed locked"))
            .hint("another process is writing to it; try again, or raise --lock-timeout"),
        SqlState::DATA_CORRUPTED | SqlState::INDEX_CORRUPTED | SqlState::UNIQUE_VIOLATION => damaged(server, said),
        SqlState::INSUFFICIENT_PRIVILEGE => Error::system(format!("{url}: {said}")).hint(format!(
            "connect as the owner of the schema '{}', or GRANT the owner's role TO {}",
            server.schema,
            quote_name(server.role())
        )),
        SqlState::READ_ONLY_SQL_TRANSACTION => read_only(server),
        SqlState::IDLE_IN_TRANSACTION_SESSION_TIMEOUT => unreachable(server, said),
        // The classes of lost connections and of a server that is stopping or starting.
        ref code if ["08", "57P"].iter().any(|class| code.code().starts_with(class)) => unreachable(server, said),
        // The classes of bad data, broken constraints and exceeded limits, which the same write would meet again.
        ref code if ["22", "23", "54"].iter().any(|class| code.code().starts_with(class)) => {
            Error::new(ErrorKind::Damaged, format!("{url}: {said}"))
                .hint("the server would refuse this again; see its log, and run `qlane db check`")
        }
        _ => Error::system(format!("{url}: {said}")),
    }
}

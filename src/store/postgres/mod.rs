//! The store in a schema of a PostgreSQL database, which workers on several hosts share.
//!
//! A write takes an advisory lock on each of its queues, or one on the whole store. Its changes are sent along with
//! its next read or its commit, so only reads cost a round trip. The schema and the longer queries are in
//! `sql/postgres/`.

/// The text of a query in `sql/postgres/`, with its placeholders filled in.
macro_rules! query {
    ($name:literal) => {{
        static TEXT: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
            $crate::store::postgres::rows::render(include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/sql/postgres/",
                $name,
                ".sql"
            )))
        });
        TEXT.as_str()
    }};
}

/// A query for slots, completed with their messages. `$bytes` is the parameter that follows its own.
macro_rules! with_contents {
    ($slots:literal, $bytes:literal) => {{
        static TEXT: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
            query!("messages/with_contents").replace("{slots}", query!($slots)).replace("{bytes}", $bytes)
        });
        TEXT.as_str()
    }};
}

/// A statement with its parameters.
macro_rules! request {
    ($sql:expr $(, $param:expr)* $(,)?) => {
        $crate::store::postgres::request::Request {
            sql: $sql,
            params: vec![$($crate::store::postgres::request::IntoParam::into_param($param)),*],
        }
    };
}

mod backend;
mod changes;
mod claim_page;
pub mod client;
mod connect;
mod connection;
mod copies;
mod database;
mod errors;
mod followers;
mod leases;
mod liveness;
mod locks;
mod login;
mod open;
mod password_file;
mod preload;
mod read;
mod request;
mod risks;
mod rows;
mod server;
mod summaries;
mod summary;
mod tables;
#[cfg(test)]
mod tests;
mod tls;
mod transaction;
mod url;
mod verify;
mod wakeup;
mod watchdog;
mod write;

pub use copies::IdleSchema;
pub use database::Database;
pub use open::exists;
pub use server::Server;
pub use url::without_password;
pub use watchdog::{is_watchdog, run_watchdog};

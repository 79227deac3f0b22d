//! What is wrong or risky in how the server and the role are set up.

use tokio_postgres::Row;

use super::{
    database::Database,
    request::{Request, with_normal_durability},
};

/// A snapshot is worth a warning once it is this many transactions behind, or this many seconds old.
const OLD_SNAPSHOT: (i64, i64) = (10_000, 60);

/// What follows from each of the server's settings being off.
const NEEDED_SETTINGS: [(&str, &str); 3] = [
    ("fsync", "a power cut can lose messages or damage the database"),
    ("synchronous_commit", "a crash can lose other programs' rows in the inbox; qlane turns it on for its own writes"),
    ("autovacuum", "the tables grow and slow down"),
];

impl Database {
    /// Words each row of the answer. A question that fails has none, and the check that follows meets the same trouble.
    fn findings(&self, question: impl Fn() -> Request, word: impl Fn(&Row) -> Option<String>) -> Vec<String> {
        self.connection.borrow_mut().run_alone(question).unwrap_or_default().iter().filter_map(word).collect()
    }

    pub(super) fn missing_rights(&self) -> Vec<String> {
        self.findings(
            || request!(query!("server/missing_rights"), self.server.schema.as_str()),
            |row| {
                let (right, tables): (&str, &str) = (row.try_get(0).ok()?, row.try_get(1).ok()?);
                Some(format!("the role lacks {right} on {tables}"))
            },
        )
    }

    pub(super) fn risks(&self) -> Vec<String> {
        let mut risks = Vec::new();
        for (setting, harm) in NEEDED_SETTINGS {
            risks.extend(self.findings(
                || request!("SELECT WHERE current_setting($1) = 'off'", setting),
                |_| Some(format!("the server has {setting} off, so {harm}")),
            ));
        }
        risks.extend(self.findings(
            || with_normal_durability("SELECT FROM documents WHERE kind = $1 AND name = $2 AND body = $3"),
            |_| {
                Some(
                    "durability is normal, so a crash of the server can lose messages and run a lane twice at once"
                        .into(),
                )
            },
        ));
        risks.extend(self.findings(
            || request!(query!("server/oldest_snapshot"), OLD_SNAPSHOT.0, OLD_SNAPSHOT.1),
            |row| {
                let (holder, behind): (&str, i64) = (row.try_get(0).ok()?, row.try_get(1).ok()?);
                Some(format!("{holder} holds vacuum back by {behind} transactions; the tables grow until it ends"))
            },
        ));
        risks
    }
}

//! The change pipeline, on real SQLite files that another connection writes to.

mod capture;
mod faults;
mod graphs;
mod isolation;
mod joins;
mod mirror;
mod publishing;
mod random_graph;
mod services;
mod sources;
mod tools;

use rusqlite::Connection;
use serde_json::Value;

use crate::support::{Sandbox, quote};

const SHOP: &str = "
    CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT, note TEXT);
    CREATE TABLE lines (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, price REAL, qty INTEGER);
    CREATE INDEX lines_by_order ON lines (order_id);
    INSERT INTO orders VALUES (1, 'new', NULL), (2, 'new', NULL);
    INSERT INTO lines VALUES (1, 1, 2.5, 2), (2, 1, 10, 1), (3, 2, 4, 1);";

/// A sandbox with the source `app`.
struct App {
    s: Sandbox,
    db: Connection,
}

impl App {
    fn new(schema: &str) -> Self {
        let s = Sandbox::new();
        let db = s.sqlite("app.db");
        db.execute_batch(&format!("PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF; {schema}")).unwrap();
        s.ok("source add app app.db");
        Self { s, db }
    }

    /// With the object `order`, and the profile and subscriber `all`.
    fn shop() -> Self {
        let app = Self::new(SHOP);
        app.s.ok("object add order --source app --table orders --child lines");
        app.subscribe("all", "order", "");
        app
    }

    /// Adds a profile, and a subscriber of the same name that appends to a file of that name.
    fn subscribe(&self, name: &str, object: &str, terms: &str) {
        self.s.ok(&format!("profile add {name} --object {object} {terms}"));
        self.listen(name, name);
    }

    fn listen(&self, name: &str, profile: &str) {
        self.s.ok(&format!(
            "subscriber add {name} --profile {profile} --exec {}",
            quote(&format!("{{ cat; echo; }} >> {name}"))
        ));
    }

    fn run(&self, sql: &str) {
        self.db.execute_batch(sql).unwrap();
    }

    #[track_caller]
    fn change(&self, sql: &str) {
        self.run(sql);
        self.s.drain(0);
    }

    /// What a subscriber has had since the last call.
    fn received(&self, name: &str) -> Vec<Value> {
        let lines = self.s.lines(name);
        self.s.write(name, "");
        lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The same, as sorted `op key` words.
    fn changes(&self, name: &str) -> Vec<String> {
        let words = |message: &Value| {
            let key: Vec<_> = message["key"].as_object().unwrap().values().map(Value::to_string).collect();
            format!("{} {}", message["op"].as_str().unwrap(), key.join(","))
        };
        let mut changes: Vec<_> = self.received(name).iter().map(words).collect();
        changes.sort();
        changes
    }

    fn number(&self, sql: &str) -> i64 {
        self.db.query_row(sql, [], |row| row.get(0)).unwrap()
    }

    fn events(&self) -> i64 {
        self.number("SELECT count(*) FROM _qlane_events")
    }
}

#[test]
fn the_manual_s_example_runs() {
    let s = Sandbox::new();
    if crate::manual::has_program(&s, "sqlite3") {
        crate::manual::run_blocks(&s, "docs/pipeline.md");
    }
}

//! The change pipeline, on real databases that another connection writes to. Those under `server` are PostgreSQL's.

mod capture;
mod columns;
mod faults;
mod graphs;
mod isolation;
mod joins;
mod mirror;
mod node_tools;
mod ownership;
mod publishing;
mod random_graph;
mod scanning;
mod server;
mod services;
mod sources;
mod subscribing;
mod tools;
mod upgrading;

use rusqlite::{Connection, types::ValueRef};
use serde_json::{Map, Value, json};

use crate::support::{RECORD, Sandbox, quote, until};

const SHOP: &str = "
    CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT, note TEXT);
    CREATE TABLE lines (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, price REAL, qty INTEGER);
    CREATE INDEX lines_by_order ON lines (order_id);
    INSERT INTO orders VALUES (1, 'new', NULL), (2, 'new', NULL);
    INSERT INTO lines VALUES (1, 1, 2.5, 2), (2, 1, 10, 1), (3, 2, 4, 1);";

/// A sandbox with the source `app`.
struct App<D = Connection> {
    s: Sandbox,
    db: D,
}

/// An application's own database, as the application uses it.
trait AppDb {
    fn run(&self, sql: &str);

    fn number(&self, sql: &str) -> i64;

    /// All rows of a table of integers, by id.
    fn rows(&self, table: &str) -> Vec<Map<String, Value>>;
}

impl AppDb for Connection {
    fn run(&self, sql: &str) {
        self.execute_batch(sql).unwrap();
    }

    fn number(&self, sql: &str) -> i64 {
        self.query_row(sql, [], |row| row.get(0)).unwrap()
    }

    fn rows(&self, table: &str) -> Vec<Map<String, Value>> {
        let mut query = self.prepare(&format!("SELECT * FROM {table} ORDER BY id")).unwrap();
        let names: Vec<_> = query.column_names().map(str::to_owned).collect();
        let rows = query.query_map([], |row| {
            let value =
                |index| if let ValueRef::Integer(n) = row.get_ref_unwrap(index) { json!(n) } else { Value::Null };
            Ok(names.iter().enumerate().map(|(index, name)| (name.clone(), value(index))).collect())
        });
        rows.unwrap().map(Result::unwrap).collect()
    }
}

impl App {
    /// With triggers, and a resync only when a test asks for one.
    fn new(schema: &str) -> Self {
        Self::with(schema, "--capture triggers --auto-resync no")
    }

    fn with(schema: &str, source_options: &str) -> Self {
        let s = Sandbox::new();
        let db = s.sqlite("app.db");
        db.execute_batch(&format!("PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF; {schema}")).unwrap();
        s.ok(&format!("source add app app.db {source_options}"));
        Self { s, db }
    }

    /// With the object `order`, and the profile and subscriber `all`.
    fn shop() -> Self {
        Self::new(SHOP).with_order()
    }

    /// The same, with every default.
    fn scanned_shop() -> Self {
        Self::with(SHOP, "").with_order()
    }

    fn with_order(self) -> Self {
        self.s.ok("object add order --source app --table orders --child lines");
        self.subscribe("all", "order", "");
        self
    }

    fn events(&self) -> i64 {
        self.number("SELECT count(*) FROM _qlane_events")
    }
}

impl<D: AppDb> App<D> {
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
        self.db.run(sql);
    }

    #[track_caller]
    fn change(&self, sql: &str) {
        self.run(sql);
        self.s.drain(0);
    }

    /// What the subscriber `all` hears of a change.
    #[track_caller]
    fn effect(&self, sql: &str) -> Vec<String> {
        self.change(sql);
        self.changes("all")
    }

    #[track_caller]
    fn until_heard(&self, text: &str) {
        until(&format!("the subscriber hears of {text}"), || self.s.lines("all").concat().contains(text));
    }

    /// Appends each notice about the default event service to the file `out`.
    fn watch(&self) {
        self.s.ok(&format!("service watch default-event --on error --every 0 --notify-exec {}", quote(RECORD)));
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
        self.db.number(sql)
    }
}

#[test]
fn the_manual_s_example_runs() {
    let s = Sandbox::new();
    if crate::manual::has_program(&s, "sqlite3") {
        crate::manual::run_blocks(&s, "docs/pipeline.md");
    }
}

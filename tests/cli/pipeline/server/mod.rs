//! A PostgreSQL database as a source. Each test has a server of its own, whose tables belong to the role `app`.

mod capture;
mod expressions;
mod harmlessness;
mod migrations;
mod mirror;
mod outages;
mod rights;
mod schemas;
mod silent_changes;

use serde_json::{Map, Value};

use super::{App, AppDb};
use crate::{
    cluster::{Cluster, psql},
    support::Sandbox,
};

const SHOP: &str = "
    CREATE TABLE products (id int PRIMARY KEY, name text);
    CREATE TABLE orders (id int PRIMARY KEY, status text);
    CREATE TABLE lines (id int PRIMARY KEY, order_id int REFERENCES orders ON DELETE CASCADE ON UPDATE CASCADE,
        product_id int REFERENCES products, qty int);
    CREATE INDEX ON lines (order_id);
    CREATE INDEX ON lines (product_id);
    INSERT INTO products VALUES (1, 'tea'), (2, 'jam');
    INSERT INTO orders VALUES (1, 'new'), (2, 'new');
    INSERT INTO lines VALUES (1, 1, 1, 2), (2, 1, 2, 1), (3, 2, 1, 1);";
const ADD_ORDER: &str = "object add order --source app --table orders --include lines/products";

pub(super) type Server = App<Cluster>;

impl AppDb for Cluster {
    fn run(&self, sql: &str) {
        psql(&self.url("app"), sql);
    }

    fn number(&self, sql: &str) -> i64 {
        psql(&self.url("admin"), sql).parse().unwrap()
    }

    fn rows(&self, table: &str) -> Vec<Map<String, Value>> {
        let rows = psql(&self.url("app"), &format!("SELECT to_json(t) FROM {table} t ORDER BY id"));
        rows.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
    }
}

impl Server {
    /// With no source yet. `None` if PostgreSQL is not installed.
    fn undefined(schema: &str) -> Option<Self> {
        let app = Self { s: Sandbox::new(), db: Cluster::start()? };
        app.run(schema);
        Some(app)
    }

    pub(super) fn start(schema: &str) -> Option<Self> {
        let app = Self::undefined(schema)?;
        app.s.ok(&format!("source add app {}", app.db.url("app")));
        Some(app)
    }

    /// With the object `order`, and the profile and subscriber `all`, which has had both orders.
    pub(super) fn with_orders() -> Option<Self> {
        let app = Self::start(SHOP)?;
        app.publish_orders();
        Some(app)
    }

    fn publish_orders(&self) {
        self.s.ok(ADD_ORDER);
        self.subscribe("all", "order", "");
        self.s.ok("subscriber backfill all");
        self.s.drain(0);
        assert_eq!(self.changes("all"), ["create 1", "create 2"]);
    }

    fn administer(&self, sql: &str) -> String {
        psql(&self.db.url("admin"), sql)
    }

    fn logged(&self) -> i64 {
        self.number("SELECT count(*) FROM qlane_capture.events")
    }

    /// How many schemas and triggers qlane has in the database.
    fn traces(&self) -> i64 {
        self.number(
            "SELECT (SELECT count(*) FROM pg_namespace WHERE nspname LIKE 'qlane%')
                + (SELECT count(*) FROM pg_trigger WHERE NOT tgisinternal)",
        )
    }
}

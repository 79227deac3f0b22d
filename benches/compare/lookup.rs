//! A change to one row that very many instances look up.

use crate::{
    rig::{Rig, Target, answering, percentile, report, sized},
    stand_ins,
};

pub fn lookup(rig: &Rig) {
    if !rig.has("sqlite3", "command -v sqlite3") {
        return;
    }
    let holders = sized(100_000);
    let schema = format!(
        "PRAGMA journal_mode = WAL;
        CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT);
        CREATE TABLE lines (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, product INTEGER REFERENCES products);
        CREATE INDEX lines_by_order ON lines (order_id);
        CREATE INDEX lines_by_product ON lines (product);
        CREATE TABLE notes (id INTEGER PRIMARY KEY);
        INSERT INTO products VALUES (1, 'tea');
        INSERT INTO orders SELECT value, 'new' FROM generate_series(1, {holders});
        INSERT INTO lines SELECT id, id, 1 FROM orders;"
    );
    rig.sqlite("app.db", &[&schema]);
    let stamping = stand_ins::command("answer stamp").replace(' ', "~");
    for command in [
        "source add app app.db --capture triggers",
        "object add order --source app --table orders --include lines/products",
        "object add note --source app --table notes",
        "profile add orders --object order",
        "profile add notes --object note",
        &format!("subscriber add orders --profile orders {}", answering()),
        &format!("subscriber add notes --profile notes --stream {stamping}"),
    ] {
        rig.run("p.db", command);
    }
    rig.sqlite("app.db", &["UPDATE products SET name = 'coffee'"]);
    let usage = rig.usage("p.db", "run-workers --drain");
    let pace = format!("{:.0} instances a second", holders as f64 / usage.seconds);
    let what = format!("a changed row that {holders} instances hold, memory");
    report(&what, usage.memory, " MB", Target::AtMost(128.0), &pace);

    let _worker = rig.worker("p.db");
    rig.sqlite("app.db", &[".timeout 5000", "UPDATE products SET name = 'cocoa'"]);
    let change =
        || rig.delay(&mut rig.program("sqlite3", &["app.db", ".timeout 5000", "INSERT INTO notes DEFAULT VALUES"]));
    let slowest = percentile((0..10).map(|_| change()).collect(), 1.0);
    report("  another change meanwhile, the slowest of 10", slowest * 1e3, " ms", Target::AtMost(2000.0), "");
}

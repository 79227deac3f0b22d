//! Real applications' tools on a source that is being captured.
//!
//! `QLANE_TEST_PYTHON` names a Python that has the packages in `tests/tools/requirements.txt`. Without it these tests
//! use `python3`, and are skipped if that lacks them.

use std::{env, fs, io::Write};

use rusqlite::Connection;
use serde_json::{Value, json};

use super::{App, AppDb, server::Server};
use crate::support::{Finished, expect, project_file, quote, until};

struct Tools<D = Connection> {
    app: App<D>,
    python: String,
}

impl Tools {
    fn with(module: &str, schema: &str) -> Option<Self> {
        Self::on(App::new(&format!("PRAGMA journal_mode = WAL; {schema}")), module)
    }
}

impl<D: AppDb> Tools<D> {
    /// `None` if the test is to be skipped, which it never is once a Python has been named.
    fn on(app: App<D>, module: &str) -> Option<Self> {
        if let Ok(python) = env::var("QLANE_TEST_PYTHON") {
            return Some(Self { app, python });
        }
        let import = app.s.program("python3").args(["-c", &format!("import {module}")]).output();
        if import.is_ok_and(|output| output.status.success()) {
            return Some(Self { app, python: "python3".to_owned() });
        }
        // Not eprintln, whose output a passing test never shows.
        let notice = format!("skipped: no {module} here; see tests/cli/pipeline/tools.rs\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
        None
    }

    #[track_caller]
    fn python(&self, code: i32, line: &str) -> Finished {
        let mut command = self.app.s.program(&self.python);
        expect(code, command.arg("-B").args(shlex::split(line).unwrap()), b"")
    }

    #[track_caller]
    fn django(&self, code: i32, line: &str) -> Finished {
        let manage = project_file("tests/tools/django/manage.py");
        self.python(code, &format!("{} {line}", quote(manage.to_str().unwrap())))
    }

    /// Has Alembic write a migration from its model, and run it.
    fn autogenerate_and_upgrade(&self, options: &str) {
        self.python(0, "-m alembic init migrations");
        fs::copy(project_file("tests/tools/alembic/env.py"), self.app.s.path("migrations/env.py")).unwrap();
        self.python(0, &format!("-m alembic {options} revision --autogenerate"));
        self.python(0, "-m alembic upgrade head");
    }

    fn publish(&self, table: &str) -> Finished {
        let added = self.app.s.ok(&format!("object add it --source app --table {table}"));
        self.app.subscribe("all", "it", "");
        added
    }

    /// The data of the last message since the previous call.
    fn latest(&self) -> Value {
        self.app.received("all").pop().expect("a message")["data"].clone()
    }
}

const ITEM: &str =
    "CREATE TABLE item (id INTEGER NOT NULL PRIMARY KEY, stock INTEGER); INSERT INTO item VALUES (1, 5);";

#[test]
fn django_removes_a_constrained_field_between_detach_and_attach() {
    let Some(tools) = Tools::with("django", "") else { return };
    let app = &tools.app;
    tools.django(0, "migrate shop 0001");
    tools.publish("shop_product");
    app.change("INSERT INTO shop_product (id, stock, code) VALUES (1, 5, 'a')");
    app.s.ok("source detach app");
    tools.django(0, "migrate");
    app.s.ok("source attach app");
    app.s.drain(0);
    assert_eq!(tools.latest(), json!({"id": 1, "stock": 5}));
    app.change("UPDATE shop_product SET stock = 6");
    assert_eq!(tools.latest()["stock"], 6);
    app.s.ok("check");
}

#[test]
fn django_on_postgresql_migrates_under_a_running_worker() {
    let Some(tools) = Server::start("").and_then(|app| Tools::on(app, "django, psycopg")) else { return };
    let app = &tools.app;
    app.s.write("postgres-port", app.db.port.to_string());
    tools.django(0, "migrate shop 0001");
    tools.publish("shop_product");
    app.s.ok("source set app --auto-resync yes");
    let _worker = app.s.spawn("run-workers");
    let until_heard = |text: &str| until(text, || app.s.lines("all").concat().contains(text));
    app.run("INSERT INTO shop_product (id, stock, code) VALUES (1, 5, 'a')");
    until_heard(r#"{"id":1,"stock":5,"code":"a"}"#);
    tools.django(0, "migrate");
    until_heard(r#"{"id":1,"stock":5}"#);
    let restocked = tools.django(0, "shell -v 0 -c 'from shop.restock import restock; restock(100)'");
    assert_eq!(restocked.stdout, "0 errors\n");
    until_heard(r#"{"id":9,"stock":99}"#);
    tools.django(0, "flush --no-input");
    until("every product is deleted", || app.s.lines("all").concat().matches(r#""op":"delete""#).count() == 10);
    tools.django(0, "migrate shop zero");
}

#[test]
fn django_s_update_or_create_is_never_locked_out() {
    let Some(tools) = Tools::with("django", "") else { return };
    let app = &tools.app;
    let writes = 500;
    tools.django(0, "migrate");
    tools.publish("shop_product");
    let mut worker = app.s.spawn("run-workers");
    let restocked = tools.django(0, &format!("shell -v 0 -c 'from shop.restock import restock; restock({writes})'"));
    assert_eq!(restocked.stdout, "0 errors\n");
    let last = format!("\"stock\":{}", writes - 1);
    until("the last write is published", || app.s.lines("all").concat().contains(&last));
    worker.stop();
    app.s.drain(0);
    assert_eq!(app.events(), 0);
}

#[test]
fn a_worker_mends_the_log_that_an_alembic_migration_drops() {
    let Some(tools) = Tools::with("alembic", ITEM) else { return };
    let app = &tools.app;
    tools.publish("item");
    tools.autogenerate_and_upgrade("");
    // A connection that has met the missing table notices that it is back only once it reads something.
    let write = || app.db.execute_batch("SELECT 1 FROM item WHERE id = 0; UPDATE item SET stock = 6");
    assert!(write().unwrap_err().to_string().contains("_qlane_events"));
    app.s.exits(2, "check").stdout_has("write");
    let worker = app.s.spawn("run-workers");
    until("the application can write", || write().is_ok());
    until("its write is published", || app.s.lines("all").concat().contains("\"stock\":6"));
    drop(worker);
    app.s.ok("source resync app");
    app.s.drain(0);
    app.s.ok("check");
}

#[test]
fn alembic_leaves_an_exempt_log_alone() {
    let schema = format!("{ITEM} CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)");
    let Some(tools) = Tools::with("alembic", &schema) else { return };
    tools.publish("item").stderr_has("include_name");
    tools.autogenerate_and_upgrade("-x exempt=yes");
    tools.app.s.ok("object set it --add-column note");
    tools.app.change("UPDATE item SET note = 'new'");
    assert_eq!(tools.latest(), json!({"id": 1, "stock": 5, "note": "new"}));
}

#[test]
fn sqlite_utils_counts_and_transforms() {
    let Some(tools) = Tools::with("sqlite_utils", ITEM) else { return };
    let app = &tools.app;
    tools.publish("item");
    tools.python(0, "-m sqlite_utils enable-counts app.db");
    app.change("INSERT INTO item VALUES (2, 7)");
    assert_eq!(tools.latest(), json!({"id": 2, "stock": 7}));

    app.s.ok("source detach app");
    tools.python(0, "-m sqlite_utils transform app.db item --rename stock held");
    app.s.ok("object set it --add-column held");
    app.s.ok("source attach app");
    app.s.drain(0);
    assert_eq!(tools.latest(), json!({"id": 2, "held": 7}));

    // Without a detach, the triggers go with the old table.
    tools.python(0, "-m sqlite_utils transform app.db item --type held text");
    app.s.exits(2, "check").stdout_has("qlane source resync app");
    app.s.ok("source resync app");
    app.s.drain(0);
    assert_eq!(tools.latest(), json!({"id": 2, "held": "7"}));
    app.s.ok("check");
}

//! Drizzle and Prisma on a source that is being captured. Their `push` drops whatever their schema does not name.
//!
//! `QLANE_TEST_NODE_MODULES` names a `node_modules` that has the packages in `tests/tools/package.json`. Without it
//! these tests are skipped.

use std::{env, fs, os::unix::fs::symlink, path::Path};

use serde_json::Value;

use super::App;
use crate::{
    cluster::skip,
    support::{Sandbox, expect, project_file, until},
};

struct Tool {
    /// Under `tests/tools`.
    project: &'static str,
    schema: &'static str,
    /// Without the flag that allows a loss of data, so a table of ours with rows in it would stop the push.
    push: &'static str,
    says_unchanged: &'static str,
    /// The last words of a push that has worked, if the tool is slow to exit after them.
    lingers_after: Option<&'static str>,
    /// The edit that makes `stock` NOT NULL, for which the tool rebuilds the table.
    require_stock: (&'static str, &'static str),
}

const DRIZZLE: Tool = Tool {
    project: "drizzle",
    schema: "schema.ts",
    push: "drizzle-kit push",
    says_unchanged: "No changes detected",
    lingers_after: None,
    require_stock: ("stock: integer()", "stock: integer().notNull()"),
};

const PRISMA: Tool = Tool {
    project: "prisma",
    schema: "schema.prisma",
    push: "prisma db push --skip-generate",
    says_unchanged: "already in sync",
    // Its WebAssembly engine leaves a timer of a minute running.
    lingers_after: Some("in sync with"),
    require_stock: ("stock Int?", "stock Int"),
};

struct Project {
    /// Its connection is open from before the source is added.
    app: App,
    tool: Tool,
}

fn add_source(s: &Sandbox) {
    s.ok("source add app app.db");
}

impl Project {
    /// With the table `item`, which the tool has made, an object on it, and the subscriber `all`. `None` if skipped.
    fn of(tool: Tool) -> Option<Self> {
        let Some(modules) = env::var_os("QLANE_TEST_NODE_MODULES") else {
            skip("QLANE_TEST_NODE_MODULES; see tests/cli/pipeline/node_tools.rs");
            return None;
        };
        let s = Sandbox::new();
        let modules = Path::new(&modules).canonicalize().expect("QLANE_TEST_NODE_MODULES names a directory");
        symlink(modules, s.path("node_modules")).unwrap();
        for file in fs::read_dir(project_file("tests/tools").join(tool.project)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), s.path("").join(file.file_name())).unwrap();
        }
        let project = Self { app: App { db: s.sqlite("app.db"), s }, tool };
        let app = &project.app;
        app.run("PRAGMA journal_mode = WAL");
        project.push();
        app.run("INSERT INTO item (id, stock) VALUES (1, 5), (2, 5), (3, 5)");
        add_source(&app.s);
        app.s.ok("object add it --source app --table item");
        app.subscribe("all", "it", "");
        Some(project)
    }

    /// Returns what the tool printed.
    #[track_caller]
    fn push(&self) -> String {
        let mut node = self.app.s.program("node");
        node.args(format!("node_modules/.bin/{}", self.tool.push).split(' '));
        // Prisma would otherwise report its use over the network, from a process that outlives it.
        node.env("CHECKPOINT_DISABLE", "1");
        // Both leave caches there.
        node.env("TMPDIR", self.app.s.path(""));
        let Some(last_words) = self.tool.lingers_after else { return expect(0, &mut node, b"").to_string() };
        let process = self.app.s.start(&mut node);
        let printed = || process.stdout() + &process.stderr();
        until("the push ends", || printed().contains(last_words) || printed().contains("Error"));
        assert!(printed().contains(last_words), "{}", printed());
        printed()
    }

    fn push_unchanged(&self) {
        let pushed = self.push();
        assert!(pushed.contains(self.tool.says_unchanged), "{pushed}");
    }

    /// Checks the outcome itself, since drizzle-kit can exit with 0 after an error.
    fn rebuild(&self) {
        let (app, (old, new)) = (&self.app, self.tool.require_stock);
        let root_page = || app.number("SELECT rootpage FROM sqlite_schema WHERE name = 'item'");
        let before = root_page();
        app.s.write(self.tool.schema, app.s.lines(self.tool.schema).join("\n").replace(old, new));
        let pushed = self.push();
        assert_ne!(root_page(), before, "the table was not rebuilt\n{pushed}");
        assert_eq!(app.number("SELECT \"notnull\" FROM pragma_table_info('item') WHERE name = 'stock'"), 1);
    }

    /// Sets the stock of item 1 through the old connection, and of item 2 through a new one.
    fn restock(&self, stock: i64) {
        for (id, db) in [(1, &self.app.db), (2, &self.app.s.sqlite("app.db"))] {
            assert_eq!(db.execute("UPDATE item SET stock = ? WHERE id = ?", [stock, id]), Ok(1));
        }
    }

    fn heard(&self, id: i64, wanted: impl Fn(&Value) -> bool) -> bool {
        // The last line may be half written.
        let mut messages = self.app.s.lines("all").into_iter().filter_map(|line| serde_json::from_str(&line).ok());
        messages.any(|message: Value| message["key"]["id"] == id && wanted(&message))
    }

    fn heard_of_restock(&self, stock: i64) -> bool {
        [1, 2].into_iter().all(|id| self.heard(id, |message| message["data"]["stock"] == stock))
    }

    fn heard_of_delete(&self, id: i64) -> bool {
        self.heard(id, |message| message["op"] == "delete")
    }

    /// No worker is there to mend anything before the application writes.
    fn pushes_between_drains(&self) {
        let app = &self.app;
        let all_is_well = |stock| {
            self.restock(stock);
            app.s.exits(1, "check").stdout_has("no worker");
            app.s.drain(0);
            assert!(self.heard_of_restock(stock), "{:?}", app.s.lines("all"));
            app.s.ok("check");
        };
        all_is_well(6);
        self.push_unchanged();
        all_is_well(7);
        self.rebuild();
        all_is_well(8);
        assert!(!(1..=3).any(|id| self.heard_of_delete(id)), "the rebuild was published as a delete");
    }

    fn pushes_under_a_worker(&self) {
        let app = &self.app;
        let mut worker = app.s.spawn("run-workers");
        let all_is_well = |stock| {
            self.restock(stock);
            until(&format!("a stock of {stock} is published"), || self.heard_of_restock(stock));
            // A scan that met a half-done rebuild leaves a fault, which may outlast the next delivery for a moment.
            until("check finds no fault", || app.s.command("check").output().unwrap().status.success());
        };
        all_is_well(6);
        self.push_unchanged();
        all_is_well(7);
        self.rebuild();
        all_is_well(8);
        app.run("DELETE FROM item WHERE id = 2; INSERT INTO item (id, stock) VALUES (4, 9)");
        until("the delete is published", || self.heard_of_delete(2));
        until("the insert is published", || self.heard(4, |message| message["op"] == "create"));
        worker.stop();
        assert!(!self.heard_of_delete(1), "the rebuild was published as a delete");
    }
}

#[test]
fn drizzle_pushes_between_drains() {
    let Some(project) = Project::of(DRIZZLE) else { return };
    project.pushes_between_drains();
}

#[test]
fn drizzle_pushes_under_a_running_worker() {
    let Some(project) = Project::of(DRIZZLE) else { return };
    project.pushes_under_a_worker();
}

#[test]
fn prisma_pushes_between_drains() {
    let Some(project) = Project::of(PRISMA) else { return };
    project.pushes_between_drains();
}

#[test]
fn prisma_pushes_under_a_running_worker() {
    let Some(project) = Project::of(PRISMA) else { return };
    project.pushes_under_a_worker();
}

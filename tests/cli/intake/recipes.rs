//! The scripts that the manual prints.

use crate::{
    manual::{has_program, run_section},
    support::{Sandbox, expect, project_file},
};

fn recipe(heading: &str, needs: &[&str]) {
    let s = Sandbox::new();
    if needs.iter().all(|program| has_program(&s, program)) {
        run_section(&s, "docs/scripting.md", heading);
    }
}

#[test]
fn replacing_flock() {
    recipe("Replace flock in a crontab", &[]);
}

#[test]
fn a_consumer_loop() {
    recipe("Consume from a shell loop", &[]);
}

#[test]
fn a_smoke_test() {
    recipe("Smoke-test a handler in CI", &[]);
}

#[test]
fn a_spreadsheet_batch() {
    recipe("Run a script over a spreadsheet", &["jq"]);
}

#[test]
fn the_section_on_duplicates() {
    recipe("Duplicates", &[]);
}

#[test]
fn the_section_on_plain_sql() {
    let s = Sandbox::on_file();
    if has_program(&s, "sqlite3") {
        run_section(&s, "docs/scripting.md", "Plain SQL");
    }
}

#[test]
fn the_tour() {
    let s = Sandbox::new();
    let mut tour = s.program(project_file("docs/examples/tour.sh"));
    let finished = expect(0, tour.env("QLANE", env!("CARGO_BIN_EXE_qlane")), b"");
    finished.stdout_has("hold").stdout_has("behind message 2").stdout_has("All 6 changes are synced");
    assert!(!s.path("q.db").exists(), "it keeps to its scratch file");
}

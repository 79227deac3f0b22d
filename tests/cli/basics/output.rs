//! Output formats, help, and what changes on a terminal.

use serde_json::{Value, json};

use super::kit::*;
use crate::{
    help_pages,
    support::{Finished, Sandbox, expect},
};

#[test]
fn every_list_comes_in_every_format_even_when_empty() {
    let s = Sandbox::new();
    s.ok("init");
    for noun in ["queue", "message", "mapping", "group", "schedule", "worker"] {
        let list = |format: &str| s.ok(&format!("{noun} list -o {format}")).stdout;
        assert_eq!(serde_json::from_str::<Value>(&list("JSON")).unwrap(), json!([]));
        assert_eq!([list("jsonl"), list("ids"), list("table")], ["", "", ""], "{noun}");
        assert_eq!(list("csv").lines().count(), 1, "{noun}");
    }
    s.exits(2, "queue list -o yaml");
}

#[test]
fn the_formats_agree() {
    let (s, awkward) = (with_queue(""), "a,\"b\"\nc");
    s.piped(0, "enqueue -q q", awkward);
    s.piped(0, "enqueue -q q", b"\xff");
    let lines = s.ok("message list -o jsonl").stdout;
    assert_eq!(lines.lines().map(|line| line.parse::<Value>().unwrap()).collect::<Value>(), s.json("message list"));
    let table = s.ok("message list -o csv").bytes;
    let mut reader = csv::Reader::from_reader(table.as_slice());
    let rows: Vec<std::collections::HashMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!([&rows[0]["payload"], &rows[1]["payload_base64"], &rows[1]["state"]], [awkward, "/w==", "ready"]);
}

#[test]
fn a_table_stops_at_fifty_rows_and_says_so() {
    let s = with_queue("");
    s.piped(0, "enqueue -q q --from -", "x\n".repeat(60));
    assert_eq!(s.ok("message list").stderr_has("first 50").stdout.lines().count(), 51);
    assert_eq!(s.ok("message list --limit 55").stdout.lines().count(), 56);
    assert_eq!(s.ok("message list -o ids").stdout.lines().count(), 60);
}

#[test]
fn a_table_fits_the_width() {
    let s = with_queue("");
    s.ok(&format!("enqueue -q q --key {0} {0}", "long".repeat(60)));
    for line in ["message list", "queue list", "queue lanes q"] {
        let table = expect(0, s.command(line).env("COLUMNS", "60"), b"").stdout;
        assert!(table.lines().all(|line| line.chars().count() <= 60), "{table}");
    }
}

#[test]
fn control_characters_never_reach_the_screen() {
    let s = with_handler("cat >&2; exit 1", "--description '\x1b[2J'");
    s.ok("enqueue -q q --key '\x1b[2J' '\x1b[2J'");
    assert!(!s.drain(5).stderr.contains('\x1b'));
    for line in ["message list", "message show 1", "queue list", "queue show q", "queue lanes q", "why 1"] {
        assert!(!s.ok(line).stdout_has("[2J").stdout.contains('\x1b'), "{line}");
    }
}

#[test]
fn csv_defuses_formulas_unless_raw() {
    let (s, cells) = (with_queue(""), "=1+1\n+x\n-inf\n@a\n-5\n+1.5e3\n");
    s.piped(0, "enqueue -q q --from -", cells);
    assert_eq!(s.ok("message list -o csv --columns payload").stdout, "payload\n'=1+1\n'+x\n'-inf\n'@a\n-5\n+1.5e3\n");
    assert_eq!(s.ok("message list -o csv --columns payload --raw").stdout, format!("payload\n{cells}"));
}

#[test]
fn a_full_stdout_is_an_error() {
    let s = with_queue("");
    if std::path::Path::new("/dev/full").exists() {
        expect(1, s.program("sh").args(["-c", "qlane queue list > /dev/full"]), b"");
    }
}

#[test]
fn every_help_page_ends_in_examples() {
    let s = Sandbox::new();
    let ends_in_examples = |help: &str| help.trim_end().rsplit("\n\n").next().unwrap().starts_with("Examples:");
    assert!(ends_in_examples(&s.ok("--help").stdout));
    for page in help_pages::below(&s, "") {
        assert!(ends_in_examples(&page.text), "qlane {} --help", page.command);
    }
}

/// Runs a shell command on a terminal, by way of util-linux's `script`. All that reaches the terminal comes back
/// as stdout, so a command discards its own stdout to show that a text is on stderr.
#[track_caller]
fn on_terminal(s: &Sandbox, code: i32, command: &str, typed: &str) -> Finished {
    expect(code, s.program("script").args(["-qec", command, "/dev/null"]), typed.as_bytes())
}

#[test]
fn a_person_at_a_terminal_is_warned_asked_and_shown_colour() {
    let s = with_queue("");
    if !crate::manual::has_linux_script(&s) {
        return;
    }
    on_terminal(&s, 0, "qlane enqueue -q q x >/dev/null", "").stdout_has("has no handler").stdout_has(&s.shown_db());
    s.ok("queue set q --exec true");
    on_terminal(&s, 0, "qlane enqueue -q q x >/dev/null", "").stdout_has("no worker");
    on_terminal(&s, 6, "qlane message delete --all >/dev/null", "n\n").stdout_has("2 messages");
    on_terminal(&s, 0, "qlane message delete 1", "y\n");
    on_terminal(&s, 6, "qlane queue stop q", "\n");
    on_terminal(&s, 0, "qlane queue stop q --yes", "");
    assert_eq!(s.all_states(), "ready");
    on_terminal(&s, 0, "qlane queue list", "").stdout_has("\x1b[");
    assert!(!on_terminal(&s, 0, "NO_COLOR=1 qlane queue list", "").stdout.contains('\x1b'));
}

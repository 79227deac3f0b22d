//! Compares help, tables and errors with the transcripts under `expected/`.
//!
//! After an intended change, run `INSTA_UPDATE=always cargo test --test cli snapshots` and read the diff.

mod errors;
mod help;
mod tables;

use crate::support::Sandbox;

/// Patterns for what differs from run to run, and what stands in their place.
const FILTERS: [(&str, &str); 8] = [
    (r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", "[time]"),
    (r"\(in \d+d[^)]*\)", "(in [duration])"),
    (r"took=[^:\n]+", "took=[duration]"),
    // Measured durations are right-aligned, so their padding varies with them, and so does that of a short heading.
    (r"  +(\d+m )?\d+(\.\d+)?m?s\b", "  [duration]"),
    (r"  +AGE\b", "  AGE"),
    (r"(?m)^(size bytes +)\d+", "${1}[size]"),
    (r"(?m)^((?:created|modified) by +).*", "${1}[user]"),
    (r"\b(pid|worker) \d+", "$1 [pid]"),
];

/// Runs commands that must each exit with `code`, and lists each with its exit code, stdout and stderr.
#[track_caller]
fn transcript(s: &Sandbox, code: i32, lines: &[impl AsRef<str>]) -> String {
    let mut text = String::new();
    for line in lines {
        let line = line.as_ref();
        let finished = s.exits(code, line);
        text += &format!("$ qlane {line}\n--- exit {code}\n{finished}\n");
    }
    let directory = s.path("").canonicalize().unwrap();
    text.replace(&s.shown_db(), "[store]").replace(directory.to_str().unwrap(), "[sandbox]")
}

/// Compares with `expected/NAME.snap`, after `FILTERS`.
fn assert_filtered(name: &str, transcript: &str) {
    insta::with_settings!({ filters => FILTERS.to_vec() }, { assert_exact(name, transcript) });
}

/// Compares with `expected/NAME.snap`.
fn assert_exact(name: &str, transcript: &str) {
    insta::with_settings!({ snapshot_path => "expected", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, transcript);
    });
}

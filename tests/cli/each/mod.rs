//! `qlane each`: one command for many records.

mod beside_parallel;
mod controlling;
mod placeholders;
mod printing;
mod queues;
mod records;
mod resuming;
mod safety;
mod streaming;

use std::fs::File;

use crate::support::{Finished, Process, Sandbox, expect, until};

/// Notes its record in `started`, waits for the file `go` if the record is `slow`, and prints the record.
const GATED: &str = r#"sh -c 'echo "$1" >> started
    while [ "$1" = slow ] && [ ! -e go ] && [ -e started ]; do sleep 0.02; done; echo "$1"' _"#;

#[track_caller]
fn each(s: &Sandbox, code: i32, input: impl AsRef<[u8]>, args: &str) -> Finished {
    expect(code, &mut s.command(&format!("each {args}")), input.as_ref())
}

/// Starts a run of `GATED`, and returns once its `slow` record is running.
fn start_gated(s: &Sandbox, input: &str, flags: &str) -> Process {
    s.write("input", input);
    let run = s.start(s.command(&format!("each {flags} -- {GATED}")).stdin(File::open(s.path("input")).unwrap()));
    until("the slow record starts", || s.lines("started").contains(&"slow".to_owned()));
    run
}

#[test]
fn the_manual_is_true() {
    crate::manual::run_blocks(&Sandbox::new(), "docs/each.md");
}

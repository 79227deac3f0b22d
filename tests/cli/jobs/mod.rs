//! `qlane submit`: a job in the background, as it would have run in the shell.

mod commands;
mod environment;
mod on_demand;

use crate::support::{Finished, Sandbox, expect};

#[track_caller]
fn shell(s: &Sandbox, code: i32, script: &str) -> Finished {
    expect(code, s.program("sh").args(["-ec", script]), b"")
}

#[test]
fn the_manual_is_true() {
    let s = Sandbox::on_file().initialised();
    crate::manual::run_blocks(&s, "docs/jobs.md");
    on_demand::stop_workers(&s);
}

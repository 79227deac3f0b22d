//! Dependencies between messages, and control of timing.

mod after;
mod always;
mod lost_members;
mod packages;
mod timing;
mod withdrawing;

use crate::{
    basics::kit::{FAIL_ON_BAD, with_handler},
    manual,
    support::{Sandbox, quote},
};

/// The queues `q` and `r`, which note each payload and fail on any with `bad` in it.
fn two_queues(settings: &str) -> Sandbox {
    let s = with_handler(FAIL_ON_BAD, settings);
    s.ok(&format!("queue add r --exec {} {settings}", quote(FAIL_ON_BAD)));
    s
}

/// Enqueues each line, which is what follows `enqueue -q`.
fn enqueue_all(s: &Sandbox, lines: &[&str]) {
    for line in lines {
        s.ok(&format!("enqueue -q {line}"));
    }
}

#[test]
fn the_examples_of_the_manual_work() {
    let page = "docs/workflows.md";
    let text = std::fs::read_to_string(crate::support::project_file(page)).unwrap();
    for section in text.split("\n## ").skip(1).filter(|section| section.contains("```sh")) {
        manual::run_section(&Sandbox::new().initialised(), page, section.lines().next().unwrap());
    }
}

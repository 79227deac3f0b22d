//! Filters, groups, `stats`, and what a requeue leaves behind.

mod filters;
mod groups;
mod requeue;
mod stats;

use crate::{manual, support::Sandbox};

/// Messages 1 to 3 fail with one kind of error, 4 and 5 with one each, and 6 is done.
fn incident() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("handle.sh", r#"sed -n 's/.*"say":"\(.*\)".*/\1/p' | grep . >&2 && exit 1; echo fine"#);
    sandbox.ok("queue add q --exec 'sh handle.sh'");
    sandbox.write(
        "in.jsonl",
        r#"{"customer":{"id":1},"say":"order 48200 is locked"}
{"customer":{"id":2},"say":"order 48201 is locked"}
{"customer":{"id":"2"},"say":"order 7 is locked"}
{"Full Name":"Doe, J=","say":"HTTP 503"}
{"note":"","say":"HTTP 422"}
{"customer":{"id":22}}
"#,
    );
    sandbox.ok("enqueue -q q --from in.jsonl");
    sandbox.drain(5);
    sandbox
}

#[track_caller]
fn listed(sandbox: &Sandbox, flags: &str) -> Vec<i64> {
    sandbox.ok(&format!("message list -o ids {flags}")).stdout.lines().map(|id| id.parse().unwrap()).collect()
}

#[test]
fn the_manual_page_runs() {
    manual::run_blocks(&Sandbox::new(), "docs/finding.md");
}

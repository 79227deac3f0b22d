use super::{incident, listed};
use crate::support::Sandbox;

#[test]
fn failures_are_counted_by_kind_and_a_kind_can_be_retried() {
    let sandbox = incident();
    let groups = sandbox.json("message count --state failed --by queue,error");
    let groups = groups.as_array().unwrap();
    assert_eq!(groups.iter().map(|group| &group["count"]).collect::<Vec<_>>(), [3, 1, 1]);
    let fields: Vec<_> = groups[0].as_object().unwrap().keys().collect();
    assert_eq!(fields, ["queue", "error", "count", "first_at", "last_at", "example"]);
    assert_eq!(groups[0]["error"], "exit code 1: order 48200 is locked");
    assert!(groups[0]["first_at"].as_str() <= groups[0]["last_at"].as_str());

    sandbox.ok("message count --by error").stderr_has("qlane retry --error-like 1");
    sandbox.ok("retry --error-like 1");
    assert_eq!(listed(&sandbox, "--state failed"), [4, 5]);
    sandbox.exits(4, "retry --error-like 6").stderr_has("has no error");
}

#[test]
fn too_many_groups_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("queue add q --partition-by k");
    sandbox.write("in.jsonl", (0..9000).map(|n| format!("{{\"k\":\"{n:01000}\"}}\n")).collect::<String>());
    sandbox.ok("enqueue -q q --from in.jsonl");
    sandbox.exits(2, "message count --by key").stderr_has("too many").stderr_has("add a filter");
}

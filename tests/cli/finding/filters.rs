use super::{incident, listed};
use crate::support::Sandbox;

#[test]
fn payloads_are_searched_by_text_and_by_field() {
    let sandbox = incident();
    assert_eq!(listed(&sandbox, "--grep HTTP"), [4, 5]);
    assert_eq!(listed(&sandbox, "--where customer.id=2"), [2, 3]);
    assert_eq!(listed(&sandbox, "--where customer.id=2 --where 'say=order 7 is locked'"), [3]);
    assert_eq!(listed(&sandbox, "--where 'full_name=Doe, J='"), [4]);
    assert_eq!(listed(&sandbox, "--where note="), [5]);
    assert_eq!(sandbox.ok("message count --grep locked").stdout, "3\n");
    sandbox.exits(2, "message list --where customer").stderr_has("FIELD=VALUE");
    sandbox.exits(2, "message cancel --grep '' --yes");

    sandbox.ok("message cancel --where customer.id=2 --max-id 2 --yes");
    assert_eq!(listed(&sandbox, "--state cancelled"), [2]);
}

#[test]
fn times_bound_the_enqueueing_and_the_end() {
    let sandbox = incident();
    sandbox.ok("enqueue -q q later");
    assert_eq!(listed(&sandbox, "--since yesterday --until 2999-01-01").len(), 7);
    assert!(listed(&sandbox, "--until yesterday").is_empty());
    assert_eq!(listed(&sandbox, "--ended-since 1h").len(), 6);
    sandbox.ok("message list --since 03:00");
    sandbox.exits(2, "message list --since 25:00").stderr_has("yesterday");
}

#[test]
fn newest_reverses_any_listing() {
    let sandbox = Sandbox::new();
    sandbox.write("in.jsonl", "{}\n".repeat(2500));
    sandbox.ok("queue add a");
    sandbox.ok("queue add b");
    sandbox.ok("enqueue -q a --key k --from in.jsonl");
    sandbox.ok("enqueue -q b --from in.jsonl");
    sandbox.ok("enqueue -q a --key other x");
    for flags in ["", "--key k", "--package 1", "--package 2501", "--state ready", "--grep x"] {
        let mut expected = listed(&sandbox, flags);
        expected.reverse();
        assert!(!expected.is_empty());
        assert_eq!(listed(&sandbox, &format!("--newest {flags}")), expected, "{flags}");
    }
    assert_eq!(listed(&sandbox, "--newest --limit 2"), [5001, 5000]);
    sandbox.ok("message list --newest --limit 2 -o csv --expand").stdout_has("5001").stdout_has("5000");
}

#[test]
fn logs_take_filters() {
    let sandbox = incident();
    let logs = sandbox.ok("logs --grep HTTP");
    assert_eq!(logs.stdout, "HTTP 503\nHTTP 422\n");
    logs.stderr_has("==> message 5 in queue q <==");
    let rows = sandbox.json("logs --grep HTTP");
    assert_eq!([&rows[0]["id"], &rows[1]["id"]], [4, 5]);
    sandbox.exits(2, "logs");
    sandbox.exits(2, "logs 1 --grep HTTP");
    sandbox.exits(2, "logs --follow --grep HTTP");
}

//! A schedule keeps its overlap and its queue, through `export`, `apply` and `set`.

use serde_json::json;

use crate::{basics::kit::*, support::Sandbox};

const FILE: &str = "[[schedule]]\nname = 's'\nevery = '1h'\ncommand = ['true']\n";

/// As the first release stored it.
fn stored_by_first_release() -> Sandbox {
    let s = Sandbox::new();
    s.write("plain.toml", FILE);
    s.ok("apply plain.toml");
    assert_fields(&s.json("schedule show s"), json!({"overlap": "skip", "queue": "cron"}));
    s.sql(r#"UPDATE documents SET body = replace(body, '"overlap":"skip","default-queue":"cron",', '') WHERE kind = 'schedule'"#);
    s
}

#[test]
fn a_stored_command_goes_on_in_jobs_and_overlaps() {
    let s = stored_by_first_release();
    let as_it_was = || assert_fields(&s.json("schedule show s"), json!({"overlap": "allow", "queue": "jobs"}));
    as_it_was();
    s.write("all.toml", &s.ok("export").stdout_has("overlap = \"allow\"").stdout_has("queue = \"jobs\"").stdout);
    s.ok("apply plain.toml").stderr_has("already so");
    s.ok("apply all.toml").stderr_has("already so");
    s.ok("schedule set s --every 2h -- false");
    as_it_was();
    s.ok("apply plain.toml");
    as_it_was();
    s.ok("schedule run s");
    s.ok("schedule run s");
    assert_eq!(column(&s.json("list"), "queue"), json!(["jobs", "jobs"]));
    s.ok("--db copy.db apply all.toml");
    assert_fields(&s.json("--db copy.db schedule show s"), json!({"overlap": "allow", "queue": "jobs"}));
}

#[test]
fn routing_comes_before_cron_also_when_it_is_added_later() {
    let s = Sandbox::new();
    s.ok("schedule add s --every 1h --overlap allow --type report -- true");
    s.write("all.toml", &s.ok("export").stdout_has("default-queue = \"cron\"").stdout);
    s.ok("apply all.toml").stderr_has("already so");
    s.ok("schedule run s");
    s.ok("queue add reports --commands --types report");
    s.ok("schedule run s");
    assert_eq!(column(&s.json("list"), "queue"), json!(["cron", "reports"]));
}

#[test]
fn a_queue_of_data_may_still_be_called_cron() {
    let s = Sandbox::new();
    assert_fields(&s.json("queue add cron --exec cat"), json!({"max_threads": 1, "on_error": "hold"}));
    s.write("all.toml", s.ok("export").stdout);
    s.ok("apply all.toml").stderr_has("already so");
    s.exits(4, "schedule add s --every 1h -- true").stderr_has("takes data");
}

#[test]
fn adding_one_says_how_to_keep_a_worker_running_unless_one_is() {
    let s = Sandbox::new();
    s.ok("schedule add a --every 1h -- true").stderr_has("@reboot /").stderr_has("run-workers --detach");
    let mut worker = s.spawn("run-workers");
    s.ok("submit --wait -- true");
    assert!(!s.ok("schedule add b --every 1h -- true").stderr.contains("worker"));
    worker.stop();
}

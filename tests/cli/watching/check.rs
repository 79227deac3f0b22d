//! `check` as Nagios sees it.

use super::hook::*;
use crate::{
    handlers::kit::*,
    support::{Sandbox, until},
};

#[test]
fn all_is_well_in_one_line_with_performance_data() {
    let s = failing("");
    let line =
        "QLANE OK - 1 queue, 0 pending, 0 workers | pending=0 running=0 failed=0 held_lanes=0 oldest=0s workers=0\n";
    assert_eq!(s.ok("check").stdout, line);
}

#[test]
fn a_held_lane_or_a_pause_is_critical_and_a_failure_that_holds_nothing_is_a_warning() {
    for (settings, code, words) in [
        ("", 2, "QLANE CRITICAL - q: 1 lane held"),
        ("--on-error pause --sleep 1h", 2, "QLANE CRITICAL - q: paused on message 1"),
        ("--on-error continue", 1, "QLANE WARNING - q: 1 failed message"),
    ] {
        let s = failing(settings);
        load(&s, "a:bad");
        s.drain(5);
        s.exits(code, "check").stdout_has(words);
    }
}

#[test]
fn due_work_is_critical_until_a_worker_serves_it() {
    let s = Sandbox::new();
    s.ok(&format!("queue add q --exec '{AT_GATE}'"));
    s.ok("queue add pulled --pull");
    s.ok("enqueue -q pulled x");
    s.ok("enqueue -q q later --delay 1h");
    s.ok("check");
    close_gate(&s);
    load(&s, "1 2");
    s.exits(2, "check").stdout_has("no worker serves it");
    s.ok("check -q pulled");
    s.ok("queue stop q");
    s.ok("check");
    s.ok("queue start q");
    let worker = s.spawn("run-workers");
    until("it works", || count(&s, "running") == 1);
    s.ok("check").stdout_has("workers=1");
    drop(worker);
    s.exits(2, "check");
}

#[test]
fn a_threshold_is_a_warning_and_the_worst_problem_comes_first() {
    let s = failing("");
    load(&s, "bad");
    s.drain(5);
    s.ok("check --errors 1 --pending 0 --oldest 1ms");
    s.exits(1, "check --errors 0").stdout_has("QLANE WARNING - q: 1 failed, more than 0 |");
    load(&s, "a:bad a:2");
    s.drain(5);
    let report = s.exits(2, "check --pending 0").stdout;
    assert!(
        report.starts_with("QLANE CRITICAL") && report.ends_with("WARNING: q: 1 pending, more than 0\n"),
        "{report}"
    );
    assert_eq!(report.matches('|').count(), 1);
    let verdict: serde_json::Value = serde_json::from_str(&s.exits(2, "check --json").stdout).unwrap();
    assert_eq!((verdict["status"].as_str(), verdict["held_lanes"].as_i64()), (Some("CRITICAL"), Some(1)));
}

#[test]
fn bad_usage_and_a_file_that_cannot_be_read_are_unknown() {
    let s = failing("");
    s.write("prose.db", "This is no database, though it is long enough to be taken for one. ".repeat(9));
    for line in ["check -q nowhere", "check --db missing.db", "check --db prose.db"] {
        assert!(s.exits(3, line).stdout.starts_with("QLANE UNKNOWN - "), "{line}");
    }
    for line in [
        "check --nonsense",
        "check --pending many",
        "--db q.db check --oldest",
        "check -o nonsense",
        "--lock-timeout soon check",
        "-o nonsense check",
        "--pending 5 check",
        "check --oldest 'a|b\nc'",
    ] {
        let said = s.exits(3, line).stdout;
        assert!(said.starts_with("QLANE UNKNOWN - ") && said.lines().count() == 1 && !said.contains('|'), "{said}");
    }
    s.exits(3, "check --pending many").stdout_has("--pending").stderr_has("--pending");
    for line in ["db check --nonsense", "--db check status --nonsense"] {
        assert_eq!(s.exits(2, line).stdout, "");
    }
    s.ok("check --help");
}

#[test]
fn notices_that_wait_in_a_stopped_queue_are_a_warning() {
    let s = failing("--on-error continue");
    s.ok("queue watch q --notify-exec true");
    s.ok("queue stop qlane.notices");
    s.ok("check");
    load(&s, "a:bad");
    s.drain(5);
    s.exits(1, "check").stdout_has("notices are not being delivered");
}

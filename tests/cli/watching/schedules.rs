//! Alerts on schedules, and what notices say of a schedule and its command.

use serde_json::json;

use super::hook::*;
use crate::{
    basics::kit::assert_fields,
    handlers::kit::assert_has,
    support::{Sandbox, until},
};

/// The schedule `backup` fails until there is a file `mended`.
fn alerted(overdue: &str) -> Sandbox {
    let s = Sandbox::new();
    s.ok("schedule add backup --every 1h -- test -e mended");
    s.ok(&format!("alert add a --schedule backup --overdue {overdue} {HOOK}"));
    s
}

#[test]
fn an_overdue_schedule_shows_without_a_worker_and_recovers_with_its_next_success() {
    let s = alerted("2s");
    until("it is overdue", || s.json("alert show a")["status"] == "firing");
    s.ok("metrics")
        .stdout_has("qlane_alert_firing{alert=\"a\"} 1\n")
        .stdout_has("qlane_schedule_last_success_timestamp_seconds{schedule=\"backup\"} 0\n");
    s.exits(1, "check").stdout_has("schedule backup: alert a: no success for");
    s.exits(1, "check -q cron");
    s.drain(0);
    let expected = json!({"event": "threshold", "queue": "cron", "schedule": "backup", "command": "test -e mended"});
    assert_fields(&notices(&s)[0], expected);
    assert_has(&notice_fields(&s, "commands"), "schedule run backup");

    s.write("mended", "");
    let mut worker = s.spawn("run-workers");
    until("it has recovered", || {
        s.ok("schedule run backup");
        s.lines("notices").len() > 1
    });
    worker.stop();
    assert_eq!(notices(&s)[1]["summary"], "schedule backup recovered (alert a)");
    s.ok("metrics").stdout_has("{schedule=\"backup\"} 1");
}

#[test]
fn it_is_changed_tested_exported_and_keeps_its_schedule_from_being_deleted() {
    let s = alerted("1h");
    s.ok("check");
    let expected = json!({"schedule": "backup", "overdue_seconds": 7200, "queue": null, "status": "ok"});
    assert_fields(&s.json("alert set a --overdue 2h"), expected.clone());
    s.ok("alert test a");
    assert_fields(&notices(&s)[0], json!({"test": true, "schedule": "backup", "command": "test -e mended"}));
    s.exits(4, "schedule delete backup").stderr_has("alert a");

    s.write("all.toml", s.ok("export").stdout);
    s.write("none.toml", "[[queue]]\nname = 'q'\n");
    s.ok("apply none.toml --prune --yes");
    assert_eq!(s.json("schedule list"), json!([]));
    s.ok("apply all.toml");
    assert_fields(&s.json("alert list")[0], expected);
    s.ok("alert delete a");
    s.ok("schedule delete backup");
}

#[test]
fn thresholds_must_suit_the_subject() {
    let s = alerted("1h");
    for (code, terms, cause) in [
        (2, "--schedule backup", "needs --overdue"),
        (2, "--schedule backup --overdue 0", "longer"),
        (2, "--schedule backup --overdue 1h --errors 0", "for a queue"),
        (2, "-q cron --overdue 1h", "for a schedule"),
        (3, "--schedule bakup --overdue 1h", "backup"),
    ] {
        s.exits(code, &format!("alert add b {terms} {HOOK}")).stderr_has(cause);
    }
}

#[test]
fn a_failure_names_its_schedule_and_its_command_as_text() {
    let s = Sandbox::new();
    s.ok("schedule add backup --every 1h -- false '{host}\nBcc: x'");
    s.ok(&format!("queue watch cron {HOOK}"));
    s.ok("queue watch cron --email ops@example.com");
    s.ok("config set mail.subject '{schedule} ran {command}'");
    s.ok("schedule run backup");
    with_sendmail(&s, 5, "run-workers --drain");
    let summary = "message 1 of schedule backup failed";
    assert_fields(&notices(&s)[0], json!({"summary": summary, "command": "false '{host}\nBcc: x'"}));
    let mail = s.lines("mail").join("\n");
    assert_has(&mail, "Subject: backup ran false '{host}\\nBcc: x'");
    assert_has(&mail, "  Schedule backup\n  Command  false ");
}

#[test]
fn each_of_the_schedules_that_fail_together_is_named_at_once() {
    let s = Sandbox::new().initialised();
    s.ok(&format!("queue watch cron {HOOK} --on error,recovered"));
    for name in ["a", "b", "c"] {
        s.ok(&format!("schedule add {name} --every 1h -- test -e mended"));
        s.ok(&format!("schedule run {name}"));
    }
    s.drain(5);
    let mut names: Vec<_> = notice_fields(&s, "schedule").split(' ').map(str::to_owned).collect();
    names.sort();
    assert_eq!(names, ["a", "b", "c"]);

    // A second failure of one schedule waits for the period's end, and so does the recovery after it.
    s.ok("schedule run a");
    s.drain(5);
    s.write("mended", "");
    s.ok("retry -q cron");
    s.drain(0);
    assert_eq!(notices(&s).len(), 3);
    send_scheduled_notices(&s);
    assert_eq!(notice_fields(&s, "event"), "error error error error recovered");
}

#[test]
fn a_glob_covers_later_schedules_and_lets_them_be_deleted() {
    let s = Sandbox::new();
    let added = s.json(&format!("alert add missed --schedule 'db-*' --overdue auto {HOOK}"));
    assert_fields(&added, json!({"overdue": "auto", "overdue_seconds": null, "status": "ok"}));
    s.ok("export").stdout_has("overdue = \"auto\"");
    let mut worker = s.spawn("run-workers");
    s.ok("schedule add web --every 100ms -- false");
    s.ok("schedule add db-yearly --cron @yearly -- false");
    s.ok("schedule add db-dump --every 100ms -- false");
    until("it is reported", || !notices(&s).is_empty());
    worker.stop();
    assert_has(&notice_fields(&s, "summary"), "schedule db-dump has had no success");
    s.ok("schedule delete db-dump");
    s.ok("schedule delete web");
    s.ok("run-workers --drain --allow-failed");
    assert_eq!(notice_fields(&s, "schedule"), "db-dump");
}

//! Crashes amid large batches, and work beside much that has nothing to do with it.

use serde_json::json;

use crate::{
    basics::kit::*,
    support::{RECORD, Sandbox, quote, until},
};

fn put_many(s: &Sandbox, count: usize) {
    s.put_words(&vec!["x"; count].join(" "));
}

fn attempts(s: &Sandbox) -> Vec<i64> {
    let rows = s.json("message list -q q");
    rows.as_array().unwrap().iter().map(|row| row["attempts"].as_i64().unwrap()).collect()
}

/// Kills a worker once its handlers have noted this many starts in all.
fn crash_after_starts(s: &Sandbox, starts: usize) {
    let _worker = s.spawn("run-workers --threads 8");
    until("the handlers have started", || {
        s.lines("trace").iter().filter(|line| line.starts_with("start")).count() >= starts
    });
}

/// Enough queues with a delayed message that a worker keeps its timetable from one cycle to the next.
fn add_waiting_queues(s: &Sandbox, delay: &str) {
    let queues: String = (0..400).map(|n| format!("[[queue]]\nname = 'w{n}'\nexec = 'true'\n")).collect();
    s.write("queues.toml", queues);
    s.ok("apply queues.toml");
    let rows = (0..400).map(|n| format!("('w{n}', 'x', '{delay}')")).collect::<Vec<_>>().join(", ");
    s.sql(&format!("INSERT INTO inbox (queue, payload, delay) VALUES {rows}"));
}

#[test]
fn a_crash_counts_no_attempt_for_what_never_started() {
    let s = with_handler(&format!("[ $QLANE_ID != 3 ] || {{ {GATED}; }}"), "--batch 1000");
    put_many(&s, 50);
    crash_after_starts(&s, 1);
    s.write("go", "");
    s.drain(0);
    // The results of the first two may or may not have been recorded.
    assert_eq!(attempts(&s)[2], 2);
    assert_eq!(attempts(&s)[3..], [1; 47]);
    assert_eq!(column(&s.message_json(50)["history"], "outcome"), json!(["done"]));
}

#[test]
fn a_crash_counts_an_attempt_for_what_a_stream_was_sent() {
    let script = "read line; echo start >> trace; while [ -d $HOME ]; do sleep 0.02; done";
    let s = with_queue(&format!("--stream {} --batch 1000 --on-error pause", quote(script)));
    put_many(&s, 20);
    crash_after_starts(&s, 1);
    s.ok("queue set q --exec true");
    s.drain(0);
    assert_eq!(attempts(&s)[0], 2);
    assert_eq!(attempts(&s)[1..], [1; 19]);
}

#[test]
fn after_a_restart_of_the_machine_any_claimed_message_may_have_started() {
    let s = with_handler(GATED, "--batch 1000");
    put_many(&s, 5);
    crash_after_starts(&s, 1);
    for entry in std::fs::read_dir(s.side_dir()).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "starts") {
            std::fs::write(path, "another-boot\n").unwrap();
        }
    }
    s.write("go", "");
    s.drain(0);
    assert_eq!(attempts(&s), [2; 5]);
}

#[test]
fn messages_that_one_crash_caught_run_side_by_side() {
    let s = with_handler(GATED, "--max-threads 3 --batch 1");
    put_many(&s, 3);
    crash_after_starts(&s, 3);
    crash_after_starts(&s, 6);
    assert_eq!(attempts(&s), [2; 3]);
}

#[test]
fn messages_that_two_crashes_caught_take_turns_and_hold_up_nothing_else() {
    let s = with_handler(&format!("[ $QLANE_ID -gt 3 ] || {{ {GATED}; }}"), "--max-threads 3 --batch 1");
    s.ok("queue add other --exec true --priority low");
    put_many(&s, 3);
    crash_after_starts(&s, 3);
    crash_after_starts(&s, 6);
    let mut worker = s.spawn("run-workers --threads 8");
    until("one has started again", || attempts(&s)[0] == 3);
    s.ok("enqueue -q other --wait x");
    s.ok("enqueue -q q --wait x");
    assert_eq!(attempts(&s), [3, 2, 2, 1]);
    s.write("go", "");
    s.ok("queue wait q");
    worker.stop();
}

#[test]
fn a_recovered_message_does_not_overtake_more_urgent_work() {
    let s = with_handler(GATED, "--priority low");
    s.ok(&format!("queue add urgent --priority high --exec {}", quote(GATED)));
    put_many(&s, 1);
    crash_after_starts(&s, 1);
    s.ok("enqueue -q q --priority critical x");
    s.ok("enqueue -q urgent x");
    s.write("go.2", "");
    s.write("go.3", "");
    let _worker = s.spawn("run-workers --threads 1");
    until("all have started", || s.lines("trace").len() == 6);
    assert_eq!(s.lines("trace")[1..], ["start 3", "end 3", "start 2", "end 2", "start 1"]);
}

#[test]
fn a_poison_message_in_a_large_batch_fails_alone() {
    let s = with_handler("[ $QLANE_ID != 7 ] || kill -9 $PPID", "--batch 10 --max-threads 4");
    put_many(&s, 60);
    let mut deaths = 0;
    while s.command("run-workers --drain --threads 4").output().unwrap().status.code().is_none() {
        deaths += 1;
        assert!(deaths <= 8, "{:?}", attempts(&s));
    }
    assert_eq!(s.ok("message list --state failed -o ids").stdout, "7\n");
    assert_eq!(s.ok("message count --state done").stdout.trim(), "59");
}

#[test]
fn delays_and_retries_are_kept_beside_many_waiting_queues() {
    let s = with_handler("[ $QLANE_ATTEMPT = 2 ]", "--retry interval --retry-interval 50ms");
    add_waiting_queues(&s, "1h");
    let mut worker = s.spawn("run-workers");
    until("the others wait", || s.ok("message count --state scheduled").stdout.trim() == "400");
    s.ok("enqueue -q q --delay 50ms --wait x");
    s.ok("enqueue -q w7 --delay 50ms --wait x");
    worker.stop();
}

#[test]
fn a_drain_runs_what_is_due_beside_many_waiting_queues() {
    let s = with_handler(RECORD, "");
    // The message that this adds is due by the time that the handler ends.
    s.ok("queue add first --exec 'qlane enqueue -q q --delay 1ms late && sleep 0.002'");
    add_waiting_queues(&s, "1h");
    s.ok("enqueue -q first x");
    s.drain(0);
    assert_eq!(s.handled(), "late");
}

#[test]
fn a_worker_that_runs_until_empty_waits_for_every_delayed_queue() {
    let s = with_queue("--exec true");
    add_waiting_queues(&s, "300ms");
    s.ok("run-workers --until-empty");
    assert_eq!(s.ok("message count --state done").stdout.trim(), "400");
}

#[test]
fn check_answers_while_the_file_is_locked_and_raises_the_notice_later() {
    let s = with_queue("");
    s.ok("alert add deep -q q --pending 1 --notify-exec true");
    let lock = s.lock();
    s.ok("check");
    drop(lock);

    put_many(&s, 2);
    let lock = s.lock();
    s.exits(1, "check").stdout_has("alert deep: 2 pending");
    drop(lock);
    for _ in 0..2 {
        s.exits(1, "check");
        assert_eq!(s.ok("message count -q qlane.notices").stdout.trim(), "1");
    }
}

#[test]
fn a_running_worker_sees_alerts_that_are_added_later() {
    let s = with_queue("");
    put_many(&s, 2);
    s.ok("alert add m -q 'q*' --pending 1 --notify-exec 'echo m >> out'");
    s.ok("alert add n -q '*' --pending 9 --notify-exec 'echo n >> out'");
    let mut worker = s.spawn("run-workers");
    until("the first has fired", || s.handled() == "m");
    s.ok("alert add a -q '?' --oldest 1ms --notify-exec 'echo a >> out'");
    until("the new one has fired", || s.handled() == "m a");
    worker.stop();
}

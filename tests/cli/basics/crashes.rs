//! Workers that are killed or frozen.

use rustix::process::Signal;
use serde_json::json;

use super::kit::*;
use crate::support::until;

#[test]
fn a_dead_workers_handlers_are_ended_before_their_messages_run_again() {
    // The first attempt leaves a grandchild, which the second looks for.
    let script = format!(
        "if [ $QLANE_ATTEMPT$QLANE_ID = 11 ]; then (trap '' TERM; while [ -d $HOME ]; do sleep 0.05; done) &
        echo $! > child; {GATED}; else echo again $QLANE_ID >> trace; while [ -d $HOME -a ! -e go ]; do sleep 0.02; done; fi"
    );
    let s = with_handler(&script, "");
    s.put_words("a:1 a:2");
    let first = s.spawn("run-workers");
    let handler = s.await_start(1);
    drop(first);
    until("the worker counts as dead", || s.why_reason(1) == "orphan");
    assert_eq!(s.json("worker list"), json!([]));
    let mut second = s.spawn("run-workers --drain");
    until("it runs again", || s.lines("trace").len() == 2);
    assert!(!is_running(&handler) && !is_running(&s.lines("child")[0]));
    s.write("go", "");
    second.exits(0);
    assert_eq!(s.lines("trace"), ["start 1", "again 1", "again 2"]);
    assert_eq!(column(&s.message_json(1)["history"], "outcome"), json!(["crashed", "done"]));
}

#[test]
fn a_worker_that_is_already_running_takes_over() {
    let s = with_handler(&format!("[ $QLANE_ATTEMPT = 2 ] || {{ {GATED}; }}"), "--max-attempts 1");
    s.put_words("x");
    let first = s.spawn("run-workers");
    s.await_start(1);
    let mut second = s.spawn("run-workers");
    until("both are listed", || s.json("worker list").as_array().unwrap().len() == 2);
    drop(first);
    s.ok("wait 1");
    second.stop();
}

#[test]
fn a_message_that_kills_its_worker_three_times_fails() {
    let s = with_handler("[ $QLANE_ID != 1 ] || kill -9 $PPID", "--batch 1");
    s.put_words("poison harmless");
    for attempt in 1..=3 {
        let _worker = s.spawn("run-workers");
        until("the worker is dead", || s.message_json(1)["attempts"] == attempt && s.why_reason(1) == "orphan");
    }
    s.drain(5).stderr_has("crashes");
    assert_eq!(s.all_states(), "failed done");
}

#[test]
fn a_handler_that_outlives_its_worker_still_gets_its_whole_payload() {
    let s = with_handler(&format!("{GATED}; wc -c > size"), "");
    s.piped(0, "enqueue -q q", vec![b'x'; 1_000_000]);
    let worker = s.spawn("run-workers");
    let handler = s.await_start(1);
    drop(worker);
    s.write("go", "");
    until("the handler has ended", || !is_running(&handler));
    assert!(s.lines("size").iter().all(|size| size.trim() == "1000000"), "{:?}", s.lines("size"));
}

#[test]
fn a_frozen_worker_keeps_its_messages() {
    let s = with_handler(&format!("[ $QLANE_KEY = b ] || {{ {GATED}; }}"), "--max-threads 2");
    s.put_words("a:1 a:2");
    let mut frozen = s.spawn("run-workers");
    s.await_start(1);
    let pid = s.json("worker list")[0]["pid"].to_string();
    // Frozen inside a transaction, it would lock the store, which is another test's subject.
    until("it is frozen with no lock", || {
        frozen.signal(Signal::STOP);
        until("it has stopped", || {
            std::fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") T "))
        });
        let is_free = s.command("queue add probe --lock-timeout 200ms").output().unwrap().status.success();
        if !is_free {
            frozen.signal(Signal::CONT);
        }
        is_free
    });
    let mut other = s.spawn("run-workers");
    s.ok("enqueue -q q --key b --wait x");
    assert_eq!((s.all_states().as_str(), s.why_reason(1)), ("running waiting done", json!("running")));
    s.write("go", "");
    frozen.signal(Signal::CONT);
    s.ok("queue wait q");
    assert_eq!(s.lines("trace"), ["start 1", "end 1", "start 2", "end 2"]);
    frozen.stop();
    other.stop();
}

#[test]
fn kills_in_mid_flow_lose_nothing_and_repeat_at_most_one_message_a_lane() {
    let s = with_handler("echo $QLANE_ID >> lane.$QLANE_KEY", "--max-threads 3");
    s.put_words(&(1..=240).map(|id| format!("{}:x", id % 3)).collect::<Vec<_>>().join(" "));
    for progress in [10, 30] {
        let _worker = s.spawn("run-workers");
        until("it is under way", || s.lines("lane.0").len() >= progress);
    }
    s.drain(0);
    for key in 0..3 {
        let mut ids = s.lines(&format!("lane.{key}"));
        assert!(ids.len() <= 82, "{ids:?}");
        ids.dedup();
        assert_eq!(ids, (1..=240).filter(|id| id % 3 == key).map(|id| id.to_string()).collect::<Vec<_>>());
    }
}

#[test]
fn one_crash_does_not_give_a_message_that_had_failed_the_worker_to_itself() {
    let s = with_handler(
        &format!("[ -e fixed ] || exit 1; {GATED}"),
        "--max-attempts 3 --retry-interval 1ms --max-threads 2",
    );
    s.put_words("first");
    s.exits(5, "run-workers --until-empty");
    s.write("fixed", "");
    s.ok("retry 1");
    let killed = s.spawn("run-workers");
    s.await_start(1);
    drop(killed);
    s.put_words("second");
    let mut worker = s.spawn("run-workers --drain");
    s.await_states("running running");
    s.write("go", "");
    worker.exits(0);
}

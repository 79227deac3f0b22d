//! What a command says and prints while it waits.

use super::kit::with_queue;
use crate::support::{Sandbox, until};

#[test]
fn a_wait_without_a_worker_says_so_once_and_goes_on() {
    let s = with_queue("--exec true");
    s.ok("enqueue -q q first");
    let mut waiters =
        ["enqueue -q q --wait x", "submit --wait -- true", "wait 1", "queue wait q"].map(|line| s.spawn(line));
    until("all have warned", || waiters.iter().all(|waiter| waiter.stderr().contains("qlane run-workers")));
    s.drain(0);
    for waiter in &mut waiters {
        waiter.exits(0);
        assert_eq!(waiter.stderr().matches("no worker").count(), 1);
    }
}

#[test]
fn print_passes_on_each_stream_as_it_is_written() {
    let s = Sandbox::new().initialised();
    let _worker = s.spawn("run-workers");
    until("the worker is there", || s.json("worker list")[0].is_object());
    let mut waiter = s.spawn(
        "submit --wait --print -- sh -c 'echo one; echo oops >&2; until [ -e go ]; do sleep 0.02; done; printf two'",
    );
    until("the first lines arrive", || waiter.stdout() == "one\n" && waiter.stderr() == "1\noops\n");
    s.write("go", "");
    waiter.exits(0);
    assert_eq!((waiter.stdout().as_str(), waiter.stderr().as_str()), ("one\ntwo", "1\noops\n"));
}

#[test]
fn print_shows_every_attempt_and_keeps_the_exit_code() {
    let s = with_queue("--exec 'cat; exit 3' --retry interval --retry-interval 10ms --max-attempts 2");
    let _worker = s.spawn("run-workers");
    let finished = s.exits(5, "enqueue -q q --wait --print x");
    assert_eq!(finished.stdout, "xx");
    finished.stderr_has("[attempt 1 ");
}

#[test]
fn print_is_for_one_message_that_is_waited_for() {
    let s = with_queue("");
    s.exits(2, "enqueue -q q --print x").stderr_has("--wait");
    s.exits(2, "enqueue -q q --wait --print --from -").stderr_has("--from");
}

//! What a worker inherits from whatever starts it: a PID namespace, and ignored or blocked signals.

use std::os::unix::process::CommandExt;

use nix::sys::signal::{SigHandler, SigSet, Signal, signal};
use serde_json::json;

use super::kit::*;
use crate::support::{Sandbox, expect};

/// Runs a shell script as the first process of a PID namespace, where its session and group have the
/// id 0. Returns false where no namespace can be made.
#[track_caller]
fn ran_in_namespace(s: &Sandbox, flags: &[&str], script: &str) -> bool {
    let unshare = |script: &str| {
        let mut command = s.program("unshare");
        command.args(["--map-root-user", "--pid", "--kill-child"]).args(flags).args(["sh", "-ec", script]);
        command
    };
    let possible = unshare("true").output().is_ok_and(|output| output.status.success());
    if possible {
        expect(0, &mut unshare(script), b"");
    } else {
        crate::cluster::skip("the right to make a PID namespace");
    }
    possible
}

#[test]
fn a_worker_runs_as_the_first_process() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("a:1 a:2");
    if ran_in_namespace(&s, &["--mount-proc"], "exec qlane run-workers --drain") {
        assert_eq!((s.handled().as_str(), s.all_states().as_str()), ("a:1 a:2", "done done"));
    }
}

#[test]
fn a_dead_workers_handler_is_ended_whichever_namespace_proc_describes() {
    let script = "qlane run-workers & worker=$!
        # Without a /proc of its own, only the group that the worker has noted leads to the handler.
        until [ -s trace ] && grep -qs \" $(cat pid.1) \" q.db*/*.worker qlane-*/*/*.worker; do sleep 0.02; done
        kill -9 $worker; wait $worker || true
        qlane run-workers --drain
        while kill -0 $(cat pid.1); do sleep 0.02; done";
    for flags in [&["--mount-proc"][..], &[]] {
        let s = with_handler(&format!("[ $QLANE_ATTEMPT = 2 ] || {{ {GATED}; }}"), "");
        s.put_words("x");
        if ran_in_namespace(&s, flags, script) {
            assert_eq!(column(&s.message_json(1)["history"], "outcome"), json!(["crashed", "done"]));
            assert_eq!(s.lines("trace"), ["start 1"]);
        }
    }
}

#[test]
fn exit_codes_arrive_although_the_parent_ignored_sigchld() {
    let s = with_handler(FAIL_ON_BAD, "--max-attempts 1");
    s.put_words("good bad");
    let mut worker = s.command("run-workers --drain");
    // SAFETY: `signal` may be called between fork and exec.
    unsafe { worker.pre_exec(|| Ok(signal(Signal::SIGCHLD, SigHandler::SigIgn).map(drop)?)) };
    expect(5, &mut worker, b"").stderr_has("cannot take bad");
    assert_eq!(s.all_states(), "done failed");
}

#[test]
fn a_worker_stops_although_the_parent_blocked_every_signal() {
    let s = with_handler(FAIL_ON_BAD, "");
    let mut command = s.command("run-workers");
    // SAFETY: the mask may be set between fork and exec.
    unsafe { command.pre_exec(|| Ok(SigSet::all().thread_block()?)) };
    let mut worker = s.start(&mut command);
    s.ok("enqueue -q q --wait x");
    worker.stop();
}

//! Workers in a PID namespace, where their session and process group have the id 0.

use serde_json::json;

use super::kit::*;
use crate::support::{Sandbox, expect};

/// Runs a shell script as the namespace's first process. Returns false where no namespace can be made.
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
        eprintln!("skipped: unshare cannot make a PID namespace here");
    }
    possible
}

#[test]
fn a_worker_runs_as_the_first_process() {
    let s = with_handler(PICKY, "");
    s.put_words("a:1 a:2");
    if ran_in_namespace(&s, &["--mount-proc"], "exec qlane run-workers --drain") {
        assert_eq!((s.handled().as_str(), s.all_states().as_str()), ("a:1 a:2", "done done"));
    }
}

#[test]
fn a_dead_workers_handler_is_ended_whichever_namespace_proc_describes() {
    let script = "qlane run-workers & worker=$!
        until [ -s trace ]; do sleep 0.02; done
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

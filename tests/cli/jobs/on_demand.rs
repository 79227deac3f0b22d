//! Workers that start by themselves, or with `--detach`.

use rustix::process::{Pid, Signal, kill_process};

use super::shell;
use crate::{
    basics::kit::is_running,
    support::{Sandbox, expect, until},
};

/// Notes its start, and waits for the file `go`.
const GATED: &str = "sh -c 'echo started >> out; while [ ! -e go ] && [ -e out ]; do sleep 0.02; done'";

/// Stops the workers when a test ends, since they are no children of it.
struct Account(Sandbox);

impl Drop for Account {
    fn drop(&mut self) {
        self.0.write("go", "");
        stop_workers(&self.0);
    }
}

fn account() -> Account {
    let s = Sandbox::new().initialised();
    s.ok("queue set jobs --auto-start yes");
    Account(s)
}

fn workers(s: &Sandbox) -> Vec<String> {
    s.ok("worker list -o ids").stdout.lines().map(str::to_owned).collect()
}

fn signal(pid: &str, signal: Signal) {
    kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap(), signal).ok();
}

pub fn stop_workers(s: &Sandbox) {
    for pid in workers(s) {
        signal(&pid, Signal::TERM);
        until("the worker has gone", || !is_running(&pid));
    }
}

#[test]
fn on_a_fresh_account_a_job_runs_and_its_worker_leaves() {
    let s = Sandbox::on_file();
    let run = |line: &str| expect(0, s.command(line).env_remove("QLANE_DB"), b"").stdout;
    // This returns only once nothing has the pipes of `submit` open.
    assert_eq!(run(&format!("submit -- {GATED}")), "1\n");
    run("submit --delay 1s -- sh -c 'echo delayed >> out'");
    let pid = run("worker list -o ids");
    s.write("go", "");
    until("the worker has left", || !is_running(pid.trim()));
    assert_eq!(s.lines("out"), ["started", "delayed"]);
    assert!(s.lines(".local/state/qlane/qlane.db.log").concat().contains("done"));
    assert_eq!(run("export"), expect(0, &mut Sandbox::on_file().initialised().command("export"), b"").stdout);
}

#[test]
fn a_named_store_starts_none_unless_asked() {
    let s = Sandbox::new().initialised();
    s.ok("submit -- true");
    assert_eq!(workers(&s), [""; 0]);
}

#[test]
fn submits_that_race_get_one_worker() {
    let Account(s) = &account();
    shell(s, 0, &format!("for i in 1 2 3 4 5 6; do qlane submit -- {GATED} & done; wait"));
    assert_eq!(workers(s).len(), 1);
    s.write("go", "");
    s.ok("queue wait jobs");
    assert_eq!(s.lines("out").len(), 6);
}

#[test]
fn a_worker_that_is_leaving_does_not_count() {
    let Account(s) = &account();
    s.ok(&format!("submit -- {GATED}"));
    until("it has started", || s.lines("out") == ["started"]);
    signal(&workers(s)[0], Signal::TERM);
    until("it says that it is leaving", || {
        s.sql("SELECT body FROM documents WHERE kind = 'worker'").replace(' ', "").contains(r#""is_leaving":true"#)
    });
    s.ok("submit -- sh -c 'echo second >> out'");
    s.write("go", "");
    until("the second has run", || s.lines("out") == ["started", "second"]);
}

#[test]
fn a_drain_does_not_count() {
    let Account(s) = &account();
    s.ok("queue add slow --commands");
    s.ok(&format!("submit -q slow -- {GATED}"));
    let mut drain = s.spawn("run-workers --drain");
    until("it has started", || s.lines("out") == ["started"]);
    s.ok("submit --delay 1h -- true");
    s.write("go", "");
    drain.exits(0);
    assert_eq!(workers(s).len(), 1);
}

#[test]
fn after_a_kill_the_next_submit_or_wait_starts_another() {
    for line in ["submit -- true", "wait 1"] {
        let Account(s) = &account();
        s.ok(&format!("submit -- {GATED}"));
        until("it has started", || s.lines("out") == ["started"]);
        let pid = workers(s).concat();
        signal(&pid, Signal::KILL);
        until("it is dead", || !is_running(&pid) && workers(s).is_empty());
        let mut next = s.spawn(line);
        until("it runs again", || s.lines("out").len() == 2);
        s.write("go", "");
        next.exits(0);
    }
}

#[test]
fn a_worker_whose_terminal_closes_hands_over() {
    let Account(s) = &account();
    let mut worker = s.spawn("run-workers");
    until("it is listed", || workers(s).len() == 1);
    s.ok(&format!("submit -- {GATED}"));
    s.ok("submit -- sh -c 'echo second >> out'");
    until("it has started", || s.lines("out") == ["started"]);
    worker.signal(Signal::HUP);
    until("it is stopping", || worker.stderr().to_lowercase().contains("stopping"));
    s.write("go", "");
    worker.exits(0);
    until("the second has run", || s.lines("out") == ["started", "second"]);
}

#[test]
fn whatever_frees_a_job_starts_a_worker() {
    let Account(s) = &account();
    s.exits(5, "submit --wait -k lane -- test -e go");
    stop_workers(s);
    s.ok("submit -k lane -- touch behind");
    assert_eq!(workers(s), [""; 0]);
    s.write("go", "");
    s.ok("retry 1");
    until("the lane goes on", || s.path("behind").exists());

    stop_workers(s);
    s.ok("queue stop jobs");
    s.ok("submit -- touch later");
    s.ok("queue start jobs");
    until("the queue goes on", || s.path("later").exists());
}

#[test]
fn it_takes_nothing_from_the_shell_and_fires_no_schedule() {
    let Account(s) = &account();
    s.ok("queue set jobs --environment worker");
    s.ok("schedule add tick --every 1s -q jobs -- touch fired");
    let job = r#"sh -c 'echo "${TOKEN:-none} $(umask)" > out; ! echo 2>/dev/null >&7; kill -HUP $$'"#;
    shell(s, 0, &format!("trap '' HUP; umask 077; TOKEN=secret qlane submit --delay 2s -- {job} 7>held"));
    s.exits(5, "wait 1").stderr_has("SIGHUP");
    assert_eq!((s.lines("out"), s.lines("held")), (vec!["none 0022".to_owned()], vec![]));
    assert!(!s.path("fired").exists());
}

#[test]
fn a_detached_worker_serves_every_queue_and_says_where_its_log_is() {
    let Account(s) = &account();
    s.exits(3, "run-workers --detach -q typo");
    s.ok("queue add data --exec 'cat > out'");
    let started = s.json("run-workers --detach --threads 3 --grace 1500ms");
    assert_eq!(s.json("worker list")[0]["threads"], 3);
    assert_eq!(workers(s), [started["pid"].to_string()]);
    s.ok("enqueue -q data --wait hello");
    assert_eq!(s.lines("out"), ["hello"]);
    until("it has logged", || s.lines(started["log"].as_str().unwrap()).concat().contains("done"));
}

//! Workers of unprivileged users. Only root can start those, so elsewhere these tests are skipped.

use std::{
    fs,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    process::Command,
};

use crate::{
    handlers::{kit::*, web::Web},
    hardship::worker_shortages::assert_all_done_at_first_attempt,
    support::{Sandbox, expect, until},
};

fn set_mode(s: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(s.path(name), fs::Permissions::from_mode(mode)).unwrap();
}

/// A sandbox with the queue `q` and a copy of qlane, all open to every user.
fn shared(settings: &str) -> Option<Sandbox> {
    if !rustix::process::getuid().is_root() {
        crate::cluster::skip("root, to run a worker as another user");
        return None;
    }
    let s = Sandbox::on_file();
    expect(0, s.program("cp").args([env!("CARGO_BIN_EXE_qlane"), "qlane"]), b"");
    s.ok(&format!("queue add q {settings}"));
    set_mode(&s, ".", 0o777);
    set_mode(&s, "q.db", 0o666);
    Some(s)
}

fn drain_as(s: &Sandbox, uid: u32) -> Command {
    let mut command = s.program(s.path("qlane"));
    command.args(["run-workers", "--drain", "--threads", "20"]).env("PATH", "/usr/bin:/bin").uid(uid).gid(uid);
    command
}

#[test]
fn another_users_orphan_is_waited_for() {
    let handler = format!("umask 0; echo start >>trace; {AT_GATE}; echo end >>trace");
    let Some(s) = shared(&format!("--exec '{handler}'")) else { return };
    close_gate(&s);
    load(&s, "x");
    let first = s.start(&mut drain_as(&s, 61_001));
    until("it has started", || s.lines("trace") == ["start"]);
    until("its process group is on record", || {
        let mut paths = fs::read_dir(s.path("q.db-workers")).unwrap().map(|entry| entry.unwrap().path());
        let record = paths.find(|path| path.extension().is_some_and(|extension| extension == "worker")).unwrap();
        fs::read_to_string(record).unwrap().lines().any(|line| line.split_whitespace().count() == 3)
    });
    drop(first);
    let mut second = s.start(&mut drain_as(&s, 61_002));
    until("it says why it waits", || second.stderr().contains("wait for its handlers to exit"));
    open_gate(&s);
    second.exits(0);
    assert_eq!(s.lines("trace"), ["start", "end", "start", "end"]);
}

#[test]
fn a_lack_of_processes_fails_no_message() {
    use rustix::process::{Resource, Rlimit, setrlimit};
    let web = Web::new([]);
    for handler in ["--exec 'sleep 0.05'", &format!("--http {} --retry none", web.url)] {
        let Some(s) = shared(&format!("{handler} --max-threads 20")) else { return };
        load(&s, &numbered("", 40));
        let mut drain = drain_as(&s, 61_003);
        // SAFETY: a limit may be set between fork and exec.
        unsafe { drain.pre_exec(|| Ok(setrlimit(Resource::Nproc, Rlimit { current: Some(10), maximum: Some(10) })?)) };
        let log = expect(0, &mut drain, b"").stderr;
        assert_eq!(log.matches("out of processes").count(), 1, "{log}");
        assert_all_done_at_first_attempt(&s, 40);
    }
}

#[test]
fn a_directory_that_cannot_be_entered_is_named_as_the_cause() {
    let Some(s) = shared("--commands") else { return };
    fs::create_dir_all(s.path("private/inner")).unwrap();
    script(&s, "private/tool", "true");
    set_mode(&s, "private", 0o700);
    for (dir, program) in [("private", "/usr/bin/id"), ("private/inner", "/usr/bin/id"), (".", "private/tool")] {
        expect(0, s.command(&format!("submit -q q -- {program}")).current_dir(s.path(dir)), b"");
    }
    expect(5, &mut drain_as(&s, 61_004), b"");
    assert_error(&s, 1, "private cannot be entered by the worker's user");
    assert_error(&s, 2, "inner cannot be entered by the worker's user");
    assert_error(&s, 3, "cannot enter a directory on the way");
}

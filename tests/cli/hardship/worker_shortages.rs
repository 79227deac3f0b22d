//! A worker that runs out of something charges no message for it.

use crate::{
    handlers::{kit::*, web::Web},
    support::{Sandbox, expect},
};

#[track_caller]
pub fn assert_all_done_at_first_attempt(s: &Sandbox, messages: usize) {
    assert_eq!(column(s, "state"), vec!["done"; messages].join(" "));
    assert_eq!(column(s, "attempts"), vec!["1"; messages].join(" "));
}

#[test]
fn more_threads_than_descriptors_slow_the_worker_and_fail_nothing() {
    let web = Web::new([]);
    let stream = r#"--stream 'while read -r line; do id=${line#*:}; sleep 0.05; echo "ok ${id%%,*}"; done'"#;
    for handler in ["--exec 'sleep 0.05'", stream, &format!("--http {} --retry none", web.url), "--to-dir out"] {
        let s = Sandbox::new();
        s.ok(&format!("queue add q {handler} --max-threads 60"));
        load(&s, &numbered("", 100));
        let script = "ulimit -n 64; exec qlane run-workers --drain --quiet --threads 60";
        let log = expect(0, s.program("sh").args(["-c", script]), b"").stderr;
        assert!(log.matches("out of file descriptors").count() <= 1, "{log}");
        assert_all_done_at_first_attempt(&s, 100);
    }
}

/// The worker keeps a thread from its first message, so the shortage is met inside the handler.
#[cfg(target_os = "linux")]
#[test]
fn every_kind_of_handler_waits_for_descriptors_to_come_back() {
    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};

    use crate::{support::until, watching::smtp::Smtp};

    let web = Web::new([]);
    let handlers = [
        "--exec true",
        r#"--stream 'read -r line; echo ok 2'"#,
        &format!("--http {}", web.url),
        &format!("--http {} --secret-file secret", web.url),
        "--email ops@example.com",
        "--to-dir out",
    ];
    for handler in handlers {
        let s = Sandbox::new();
        s.write("secret", "sesame");
        s.ok("queue add first --exec 'echo $PPID >pid'");
        let _smtp = Smtp::plain(&s, &[]);
        s.ok(&format!("queue add q {handler} --retry none"));
        let mut worker = s.spawn("run-workers");
        s.ok("enqueue -q first --wait x");
        let pid = Pid::from_raw(s.lines("pid")[0].parse().unwrap());
        let plenty = getrlimit(Resource::Nofile);
        // Polling needs a limit of at least as many descriptors as it is given.
        prlimit(pid, Resource::Nofile, Rlimit { current: Some(8), ..plenty }).unwrap();
        load(&s, "x");
        until(handler, || worker.stderr().contains("out of file descriptors"));
        prlimit(pid, Resource::Nofile, plenty).unwrap();
        s.ok("wait 2");
        worker.stop();
        assert_all_done_at_first_attempt(&s, 1);
        assert_eq!(worker.stderr().matches("warning").count(), 1, "{}", worker.stderr());
    }
}

//! What a worker tells systemd, played here by a socket of the test's own.

use std::os::unix::net::UnixDatagram;

use super::hook::failing;
use crate::{
    handlers::kit::*,
    support::{Sandbox, expect, project_file, until},
};

struct Supervisor {
    socket: UnixDatagram,
    received: Vec<String>,
}

impl Supervisor {
    fn new(socket: std::io::Result<UnixDatagram>) -> Self {
        let socket = socket.unwrap();
        socket.set_nonblocking(true).unwrap();
        Self { socket, received: Vec::new() }
    }

    fn count(&mut self, part: &str) -> usize {
        let mut buffer = [0; 1024];
        while let Ok(size) = self.socket.recv(&mut buffer) {
            self.received.push(String::from_utf8_lossy(&buffer[..size]).into_owned());
        }
        self.received.iter().filter(|state| state.contains(part)).count()
    }
}

#[test]
fn a_worker_says_ready_status_watchdog_and_stopping_and_its_handlers_cannot() {
    let s = Sandbox::new();
    let mut systemd = Supervisor::new(UnixDatagram::bind(s.path("notify")));
    s.ok(&format!("queue add q --exec 'echo \"[$NOTIFY_SOCKET$WATCHDOG_USEC]\"; {AT_GATE}'"));
    close_gate(&s);
    load(&s, "x");
    let mut worker =
        s.start(s.command("run-workers").env("NOTIFY_SOCKET", s.path("notify")).env("WATCHDOG_USEC", "200000"));
    until("it is busy", || systemd.count("STATUS=1 busy") == 1);
    let fed = systemd.count("WATCHDOG=1");
    until("a long handler does not starve the watchdog", || systemd.count("WATCHDOG=1") > fed + 1);
    worker.signal(rustix::process::Signal::TERM);
    until("it is stopping", || systemd.count("STOPPING=1") == 1);
    open_gate(&s);
    worker.exits(0);
    assert_eq!(systemd.received[0], "READY=1");
    assert_eq!(column(&s, "result"), "[]\n");
}

#[cfg(target_os = "linux")]
#[test]
fn an_abstract_socket_works_and_another_processs_watchdog_is_left_alone() {
    use std::os::{linux::net::SocketAddrExt, unix::net::SocketAddr};
    let s = failing("");
    let name = s.path("notify").display().to_string();
    let mut systemd = Supervisor::new(UnixDatagram::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()));
    let variables =
        [("NOTIFY_SOCKET", format!("@{name}")), ("WATCHDOG_USEC", "1".into()), ("WATCHDOG_PID", "1".into())];
    load(&s, "x");
    let _worker = s.start(s.command("run-workers").envs(variables));
    until("it reports the message", || systemd.count("1 done") == 1);
    assert_eq!((systemd.count("READY=1"), systemd.count("WATCHDOG")), (1, 0));
}

#[test]
fn a_socket_that_is_not_there_does_no_harm() {
    let s = failing("");
    expect(0, s.command("run-workers --drain").env("NOTIFY_SOCKET", s.path("gone")), b"");
}

#[test]
fn the_example_units_commands_work_on_a_first_and_a_second_start() {
    let unit = std::fs::read_to_string(project_file("docs/examples/qlane.service")).unwrap();
    let command =
        |key| unit.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix("=/usr/local/bin/qlane ")).unwrap();
    let s = Sandbox::new();
    for _ in 0..2 {
        s.ok(command("ExecStartPre"));
        s.ok(&format!("{} --drain", command("ExecStart")));
    }
    ["\nType=notify\n", "\nKillMode=mixed\n", "\nOOMPolicy=continue\n", "\nWatchdogSec="]
        .iter()
        .for_each(|line| assert_has(&unit, line));
}

//! The live screen, on a real pseudo-terminal.

use std::{
    fs::File,
    io::{Read, Write},
    os::unix::ffi::OsStrExt,
    process::Child,
    sync::{Arc, Mutex},
};

use rustix::{
    process::{Pid, Signal},
    pty::{self, OpenptFlags},
    termios::{self, LocalModes, Winsize},
};

use crate::support::{Sandbox, expect, until};

struct Top {
    child: Child,
    keyboard: File,
    terminal: File,
    written: Arc<Mutex<Vec<u8>>>,
}

impl Top {
    fn start(s: &Sandbox) -> Self {
        let keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let flags = rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let terminal = File::from(
            rustix::fs::open(std::ffi::OsStr::from_bytes(name.as_bytes()), flags, rustix::fs::Mode::empty()).unwrap(),
        );
        termios::tcsetwinsize(&terminal, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let end = || terminal.try_clone().unwrap();
        let child = s.command("top").stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let (written, mut screen) = (Arc::<Mutex<Vec<u8>>>::default(), keyboard.try_clone().unwrap());
        let (kept, mut buffer) = (Arc::clone(&written), [0; 4096]);
        std::thread::spawn(move || {
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                kept.lock().unwrap().extend(&buffer[..count]);
            }
        });
        Self { child, keyboard, terminal, written }
    }

    /// Only changed cells are written, so this is for a word that differs from whatever was in its place.
    #[track_caller]
    fn shows(&self, text: &str) {
        until(text, || String::from_utf8_lossy(&self.written.lock().unwrap()).contains(text));
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn leaves_the_terminal_as_it_was(mut self) {
        until("it exits", || self.child.try_wait().unwrap().is_some());
        self.shows("\x1b[?1049l");
        assert!(
            termios::tcgetattr(&self.terminal).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON)
        );
    }
}

impl Drop for Top {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn with_a_held_lane() -> Sandbox {
    let s = Sandbox::new();
    s.ok("queue add orders --exec 'printf \"\\033[2JZZZZ\\n\" >&2; false'");
    s.ok("enqueue -q orders --key k one");
    s.ok("enqueue -q orders --key k two");
    s.drain(5);
    s
}

#[test]
fn keys_do_what_the_commands_do() {
    let s = with_a_held_lane();
    let mut top = Top::start(&s);
    let field = |command: &str, field: &str, value: &str| until(value, || s.json(command)[field] == value);
    top.shows("orders");
    top.press("sy");
    field("queue show orders", "status", "stopped");
    top.press("g\r");
    top.shows("ZZZZ");
    assert!(!String::from_utf8_lossy(&top.written.lock().unwrap()).contains("\x1b[2JZZZZ"));
    top.press("\rr");
    field("message show 1", "state", "ready");
    top.press("cncy");
    field("message show 1", "state", "cancelled");
    assert_eq!(s.json("events --action stop,start,retry,cancel").as_array().unwrap().len(), 4);
    top.press("q");
    top.leaves_the_terminal_as_it_was();
}

#[test]
fn a_signal_restores_the_terminal_too() {
    let s = with_a_held_lane();
    let top = Top::start(&s);
    top.shows("orders");
    rustix::process::kill_process(Pid::from_child(&top.child), Signal::TERM).unwrap();
    top.leaves_the_terminal_as_it_was();
}

#[test]
fn without_a_terminal_it_offers_one_frame() {
    let s = with_a_held_lane();
    s.exits(2, "top").stderr_has("--once");
    let frame = s.ok("top --once").stdout;
    assert_eq!(
        frame.lines().nth(2).unwrap().split_whitespace().take(6).collect::<Vec<_>>(),
        ["orders", "hold", "1", "1", "1", "0/1"]
    );
    assert!(frame.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn a_narrow_frame_drops_columns_and_cuts_neither_names_nor_numbers() {
    let s = Sandbox::new();
    s.ok("queue add subscriber-of-warehouse --pull");
    s.write("lines", "x\n".repeat(12345));
    s.ok("enqueue -q subscriber-of-warehouse --from lines");
    let frame = expect(0, s.command("top --once").env("COLUMNS", "44"), b"").stdout;
    let row: Vec<_> = frame.lines().nth(2).unwrap().split_whitespace().collect();
    assert_eq!(row, ["subscriber-of-warehouse", "ready", "12345"]);
}

/// 210 failures of one kind, one of another, and a success.
fn with_two_kinds_of_failure() -> Sandbox {
    let s = Sandbox::new();
    let handler = r#"while read -r l; do id=${l#*:}; id=${id%%,*}; case $l in
        *fine*) echo "ok $id";; *rare*) echo "fail $id gzip: in/some/long/path/to/a.log: Permission denied";;
        *) echo "fail $id order $id is locked";; esac; done"#;
    s.ok(&format!("queue add orders --stream {}", crate::support::quote(handler)));
    s.write("lines", "x\n".repeat(210) + "rare\nfine\n");
    s.ok("enqueue -q orders --from lines");
    s.drain(5);
    s
}

#[test]
fn failures_are_grouped_by_kind_and_changed_as_a_group() {
    let s = with_two_kinds_of_failure();
    let mut top = Top::start(&s);
    let count = |state: &str, count: &str| {
        until(state, || s.ok(&format!("message count --state {state}")).stdout.trim() == count)
    };
    top.shows("errors");
    top.press("\r");
    top.shows("211.");
    top.press("f");
    top.shows("denied");
    top.press("jcy");
    count("cancelled", "1");
    top.press("ry");
    count("ready", "210");
}

#[test]
fn a_search_finds_a_message_by_its_payload() {
    let s = with_two_kinds_of_failure();
    let mut top = Top::start(&s);
    top.shows("orders");
    top.press("/RARE\r");
    top.shows("denied");
    top.press("r");
    until("it is retried", || s.json("message show 211")["state"] == "ready");
}

#[test]
fn tables_keep_the_reason_of_an_error_and_show_failures_at_a_glance() {
    let s = with_two_kinds_of_failure();
    let narrow = |line: &str| expect(0, s.command(line).env("COLUMNS", "80"), b"");
    narrow("message list --error denied").stdout_has("… Permission denied");
    narrow("queue list").stdout_has("orders  errors").stdout_has("order 1 is locked");
    assert_eq!(s.json("queue show orders")["status"], "ready");
}

#[test]
fn a_held_queue_shows_the_error_that_holds_it() {
    let s = Sandbox::new();
    s.ok("queue add q --exec 'cat >&2; false'");
    s.ok("enqueue -q q --key k holding");
    s.ok("enqueue -q q later");
    s.drain(5);
    assert_eq!(s.json("queue show q")["last_error"], "exit code 1: holding");
}

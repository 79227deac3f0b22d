//! Handlers that a test can steer, and short ways to ask qlane about things.

use serde_json::Value;

use crate::support::{Finished, Sandbox, expect, quote, until};

/// Notes its start and end in `trace`, and in between waits for the file `go` or `go.ID`. It also
/// ends with its sandbox, so that a failed test leaves no process behind.
pub const GATED: &str = "echo $$ > pid.$QLANE_ID; echo start $QLANE_ID >> trace
    while [ -d $HOME ] && [ ! -e go ] && [ ! -e go.$QLANE_ID ]; do sleep 0.02; done; echo end $QLANE_ID >> trace";
/// Notes its payload in `out`, and fails on any with `bad` in it until the file `fixed` exists.
pub const FAIL_ON_BAD: &str = "p=$(cat); printf '%s\\n' \"$p\" >> out
    case $p in *bad*) [ -e fixed ] || { echo \"cannot take $p\" >&2; exit 3; };; esac";

/// A sandbox that has the queue `q`.
#[track_caller]
pub fn with_queue(settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("queue add q {settings}"));
    sandbox
}

/// [`with_queue`], for a test of what only a SQLite file has.
#[track_caller]
pub fn with_queue_on_file(settings: &str) -> Sandbox {
    let sandbox = Sandbox::on_file();
    sandbox.ok(&format!("queue add q {settings}"));
    sandbox
}

#[track_caller]
pub fn with_handler(script: &str, settings: &str) -> Sandbox {
    with_queue(&format!("--exec {} {settings}", quote(script)))
}

/// One field of each object in a JSON array.
pub fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

/// Checks the fields that `expected` has, and no others.
#[track_caller]
pub fn assert_fields(found: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(found.get(name), Some(value), "'{name}' of {found}");
    }
}

/// Milliseconds since 1970, from a time in JSON output.
pub fn millis(time: &Value) -> i64 {
    time.as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond()
}

/// A zombie counts as ended, since a container may have nothing that reaps it.
pub fn is_running(pid: &str) -> bool {
    match std::fs::read_to_string(format!("/proc/{pid}/stat")) {
        Ok(stat) => !stat.contains(") Z "),
        Err(_) => {
            rustix::process::test_kill_process(rustix::process::Pid::from_raw(pid.parse().unwrap()).unwrap()).is_ok()
        }
    }
}

pub trait Kit {
    /// Runs a command with this on its stdin.
    fn piped(&self, code: i32, line: &str, stdin: impl AsRef<[u8]>) -> Finished;
    /// Enqueues to `q` a message for each word. In `a:1`, the key is `a`.
    fn put_words(&self, words: &str);
    fn message_json(&self, id: i64) -> Value;
    fn queue_json(&self) -> Value;
    /// The state of every message, in id order, with spaces between.
    fn all_states(&self) -> String;
    fn all_payloads(&self) -> Value;
    fn why_reason(&self, id: i64) -> Value;
    /// What the handlers have noted in `out`, with spaces between.
    fn handled(&self) -> String;
    fn await_states(&self, states: &str);
    /// Waits until [`GATED`] has started on a message, and returns its pid.
    fn await_start(&self, id: i64) -> String;
}

impl Kit for Sandbox {
    #[track_caller]
    fn piped(&self, code: i32, line: &str, stdin: impl AsRef<[u8]>) -> Finished {
        expect(code, &mut self.command(line), stdin.as_ref())
    }

    #[track_caller]
    fn put_words(&self, words: &str) {
        let record = |word: &str| {
            format!("{}\n", serde_json::json!({"payload": word, "key": word.split_once(':').map(|(key, _)| key)}))
        };
        self.piped(0, "enqueue -q q --envelope --from -", words.split(' ').map(record).collect::<String>());
    }

    #[track_caller]
    fn message_json(&self, id: i64) -> Value {
        self.json(&format!("message show {id}"))
    }

    #[track_caller]
    fn queue_json(&self) -> Value {
        self.json("queue show q")
    }

    #[track_caller]
    fn all_states(&self) -> String {
        let states = column(&self.json("message list"), "state");
        states.as_array().unwrap().iter().map(|state| state.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn all_payloads(&self) -> Value {
        column(&self.json("message list"), "payload")
    }

    #[track_caller]
    fn why_reason(&self, id: i64) -> Value {
        self.json(&format!("why {id}"))["reason"].take()
    }

    fn handled(&self) -> String {
        self.lines("out").join(" ")
    }

    #[track_caller]
    fn await_states(&self, states: &str) {
        until(&format!("the states are {states}"), || self.all_states() == states);
    }

    #[track_caller]
    fn await_start(&self, id: i64) -> String {
        until(&format!("message {id} starts"), || self.lines("trace").contains(&format!("start {id}")));
        self.lines(&format!("pid.{id}")).concat()
    }
}

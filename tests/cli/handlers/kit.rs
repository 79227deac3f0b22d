//! Short ways to fill a queue, write a handler and look at the outcome.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::{Value, json};

use crate::support::{Sandbox, expect};

/// Shell that waits until the test opens the gate, or its sandbox is gone.
pub const AT_GATE: &str = "while [ -e gate ]; do sleep 0.02; done";

pub fn close_gate(s: &Sandbox) {
    s.write("gate", "");
}

pub fn open_gate(s: &Sandbox) {
    fs::remove_file(s.path("gate")).unwrap();
}

pub fn script(s: &Sandbox, name: &str, body: &str) {
    // Another test's fork can hold a file that this process wrote open, and it then cannot be run.
    expect(0, s.program("sh").args(["-c", "cat >\"$0\"", name]), format!("#!/bin/sh\n{body}\n").as_bytes());
    fs::set_permissions(s.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// A sandbox with the queue `q`, whose stream handler runs `each` with `$line`, `$id` and `$payload`.
/// It notes its pid in `starts` and `ends`, and each payload in `seen`.
pub fn streaming(settings: &str, each: &str) -> Sandbox {
    let s = Sandbox::new();
    let body = format!(
        r#"echo $$ >>starts
        while IFS= read -r line; do
            id=${{line#*:}}; id=${{id%%,*}}
            payload=${{line#*\"payload\":\"}}; payload=${{payload%%\"*}}
            echo "$payload" >>seen
            {each}
        done
        echo $$ >>ends"#
    );
    script(&s, "handler", &body);
    s.ok(&format!("queue add q --stream ./handler {settings}"));
    s
}

/// Enqueues each word in `q`. One such as `a:1` has the key `a`.
pub fn load(s: &Sandbox, words: &str) {
    let line = |word: &str| match word.split_once(':') {
        Some((key, _)) => format!("{}\n", json!({"payload": word, "key": key})),
        None => format!("{}\n", json!({"payload": word})),
    };
    let lines: String = words.split_whitespace().map(line).collect();
    expect(0, &mut s.command("enqueue -q q --from - --format jsonl --envelope"), lines.as_bytes());
}

/// The words `PREFIX1` to `PREFIXcount`.
pub fn numbered(prefix: &str, count: usize) -> String {
    (1..=count).map(|n| format!("{prefix}{n}")).collect::<Vec<_>>().join(" ")
}

pub fn message(s: &Sandbox, id: i64) -> Value {
    s.json(&format!("message show {id}"))
}

/// One field of every message in `q`, in id order and between spaces.
pub fn column(s: &Sandbox, field: &str) -> String {
    let word = |message: &Value| message[field].as_str().map_or_else(|| message[field].to_string(), str::to_owned);
    s.json("message list -q q").as_array().unwrap().iter().map(word).collect::<Vec<_>>().join(" ")
}

/// A count of `queue show q`.
pub fn count(s: &Sandbox, field: &str) -> i64 {
    s.json("queue show q")[field].as_i64().unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no '{part}' in:\n{text}");
}

#[track_caller]
pub fn assert_error(s: &Sandbox, id: i64, part: &str) {
    assert_has(message(s, id)["error"].as_str().unwrap_or("no error"), part);
}

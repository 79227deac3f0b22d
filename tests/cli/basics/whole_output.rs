//! A handler's output arrives whole and in order, or whoever reads it is told that it did not.

use std::{
    fs,
    io::Read,
    os::unix::fs::MetadataExt,
    process::{Command, Output, Stdio},
};

use rustix::process::Signal;
use serde_json::json;

use super::kit::*;
use crate::support::{Sandbox, expect, quote, until};

pub fn numbers(count: u32) -> String {
    (1..=count).map(|number| format!("{number}\n")).collect()
}

fn side_files(s: &Sandbox, ending: &str) -> Vec<fs::Metadata> {
    let files = fs::read_dir(s.side_dir()).into_iter().flatten().flatten();
    files.filter(|file| file.path().to_string_lossy().ends_with(ending)).flat_map(|file| file.metadata()).collect()
}

#[test]
fn print_passes_on_far_more_than_is_kept_however_quick_the_handler() {
    let s = with_handler("seq $(cat); seq 1000 >&2", "--max-output 1k");
    let _worker = s.spawn("run-workers");
    for count in [1000, 2_500_000] {
        let printed = s.ok(&format!("enqueue -q q {count} --wait --print"));
        assert!(printed.stdout == numbers(count), "{} bytes arrived", printed.stdout.len());
        printed.stderr_has(&numbers(1000));
    }
    until("nothing is left", || side_files(&s, ".ended").is_empty() && side_files(&s, ".pin").is_empty());
}

#[test]
fn print_waits_for_a_reader_that_starts_after_the_worker_has_gone() {
    let s = with_handler("seq 2500000", "");
    let mut waiter = s.command("enqueue -q q x --wait --print");
    let mut waiter = waiter.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    s.await_states("ready");
    s.drain(0);
    let mut printed = String::new();
    waiter.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
    assert!(waiter.wait().unwrap().success() && printed == numbers(2_500_000), "{} bytes arrived", printed.len());
}

/// Starts a `--print` of which nothing is read until the handler has had all its runs, and `meanwhile` has returned.
pub fn print_late(s: &Sandbox, mut waiter: Command, meanwhile: impl FnOnce()) -> (Option<i32>, String) {
    let waiter = waiter.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    s.await_states("ready");
    s.ok("run-workers --until-empty");
    meanwhile();
    let Output { status, stdout, stderr } = waiter.wait_with_output().unwrap();
    eprintln!("{}", String::from_utf8_lossy(&stderr));
    (status.code(), String::from_utf8(stdout).unwrap())
}

/// Its runs are deferred, fail, are deferred and succeed. Each prints as many numbers as the payload's next word says.
pub const FOUR_RUNS: &str = r#"echo >> runs; run=$(wc -l < runs); seq $(cut -d ' ' -f $run)
    case $run in 1|3) qlane message defer $QLANE_ID 1ms;; 2) exit 1;; esac"#;
pub const KEEP_NOTHING: &str = "--keep 0 --max-attempts 2 --retry-interval 1ms";

#[test]
fn print_gives_every_run_to_a_slow_reader_whatever_the_queue_keeps() {
    for counts in [[1, 2, 3, 4], [100_000, 2, 3, 4], [100_000, 400_000, 500_000, 2_500_000]] {
        let s = with_handler(FOUR_RUNS, KEEP_NOTHING);
        let line = format!("enqueue -q q '{}' --wait --print", counts.map(|count| count.to_string()).join(" "));
        let (code, printed) = print_late(&s, s.command(&line), || drop(s.ok("db compact")));
        assert!(code == Some(0) && printed == counts.map(numbers).concat(), "{code:?}, {} bytes", printed.len());
        s.ok("db compact");
        assert_eq!(s.all_states(), "");
    }
}

#[test]
fn many_waiters_at_once_all_get_their_output_from_a_queue_that_keeps_nothing() {
    let s = with_handler("echo $(cat)", "--keep 0 --max-threads 4");
    let _worker = s.spawn("run-workers");
    let script = "seq 100 | xargs -P 10 -I @ qlane enqueue -q q @ --wait --print > printed && sort -n printed";
    assert_eq!(expect(0, s.program("sh").args(["-c", script]), b"").stdout, numbers(100));
}

#[test]
fn a_deferred_run_that_was_printed_is_no_attempt() {
    let s = with_handler(FOUR_RUNS, "--max-attempts 2 --retry-interval 1ms");
    assert_eq!(print_late(&s, s.command("enqueue -q q '1 2 3 4' --wait --print"), || ()).0, Some(0));
    assert_eq!(column(&s.message_json(1)["history"], "outcome"), json!(["failed", "done"]));
    assert_eq!(s.ok("logs 1").stdout, numbers(2) + &numbers(4));
}

#[test]
fn print_fails_if_its_message_is_deleted_before_the_last_run_is_read() {
    let s = with_handler(FOUR_RUNS, "--max-attempts 2 --retry-interval 1ms");
    let waiter = s.command("enqueue -q q '1 100000 1 1' --wait --print");
    assert_eq!(print_late(&s, waiter, || drop(s.ok("message delete 1 --yes"))).0, Some(1));
}

#[test]
fn print_fails_if_its_output_cannot_be_written() {
    let s = with_handler("echo out", "");
    let _worker = s.spawn("run-workers");
    let full = fs::File::create("/dev/full").unwrap();
    assert_eq!(s.command("enqueue -q q x --wait --print").stdout(full).output().unwrap().status.code(), Some(1));
}

#[test]
fn print_fails_if_a_crash_has_doubled_the_start_of_its_output() {
    let s = with_handler(&format!("echo start; {GATED}"), "");
    let mut waiter = s.spawn("enqueue -q q x --wait --print");
    let worker = s.spawn("run-workers");
    until("the first attempt's output arrives", || waiter.stdout() == "start\n");
    drop(worker);
    s.write("go", "");
    s.drain(0);
    waiter.exits(1);
    assert!(waiter.stderr().contains("also has the output of attempt 1"), "{}", waiter.stderr());
}

#[test]
fn a_waiter_that_was_killed_keeps_no_output_on_disk() {
    let s = with_handler(&format!("head -c 60000000 /dev/zero; {GATED}"), "");
    s.ok("run-workers --drain");
    let waiter = s.spawn("enqueue -q q x --wait --print");
    s.await_states("ready");
    waiter.signal(Signal::KILL);
    drop(waiter);
    let mut worker = s.spawn("run-workers --drain");
    s.await_start(1);
    // On a server, the start of a log is spared for a moment, for followers on other hosts.
    if s.is_on_file() {
        assert!(side_files(&s, ".log")[0].blocks() * 512 < 20_000_000);
    }
    s.write("go", "");
    until("it is done", || s.all_states() == "done");
    worker.exits(0);
    assert!(!s.is_on_file() || !s.side_dir().exists());
}

#[test]
fn output_that_was_cut_says_so_everywhere() {
    let s = with_handler("seq $(cat)", "--max-output 4KiB");
    assert_eq!(s.queue_json()["max_output_bytes"], 4096);
    s.put_words("10 10000");
    s.drain(0);
    assert_eq!(column(&s.json("message list"), "output_cut"), json!([false, true]));
    assert_eq!(column(&s.json("logs 2"), "output_cut"), json!([true]));
    assert_eq!(s.ok("show 1 --result").stdout, numbers(10));
    s.exits(1, "show 2 --result").stderr_has("--max-output");
    s.ok("logs 2").stdout_has("1\n2\n").stdout_has("bytes left out]").stdout_has("\n10000\n").stderr_has("was cut");
    assert_eq!(s.ok("logs 2 --stderr").stderr, "");
    s.exits(2, "queue set q --max-output 1TB");
    s.ok("export").stdout_has("max-output = \"4KiB\"");
}

#[test]
fn a_command_keeps_more_than_a_handler() {
    let s = Sandbox::new().initialised();
    let id = s.id("submit -- seq 1000000");
    s.exits(6, &format!("show {id} --result")).stderr_has("no result yet");
    s.drain(0);
    assert!(s.ok(&format!("show {id} --result")).stdout == numbers(1_000_000));
}

#[test]
fn a_large_result_is_not_loaded_where_it_is_not_shown() {
    let s = with_handler("yes | head -c 60000000", "--max-output 64MiB");
    s.put_words("x");
    s.drain(0);
    for line in ["list", "list -o csv --columns id,state", "message tree 1", "show 1 --payload"] {
        expect(0, s.program("sh").args(["-c", &format!("ulimit -d 50000; qlane {line}")]), b"");
    }
    expect(0, s.program("sh").args(["-c", "ulimit -d 250000; qlane show 1"]), b"").stdout_has("y\\ny\\n");
}

#[test]
fn logs_give_both_channels_in_the_order_in_which_they_were_read() {
    // Each line waits until `logs` has shown the one before it.
    let script = r#"say() { echo $1; until qlane logs $QLANE_ID | grep -q $1; do sleep 0.01; done; }
        say one; say two >&2; say three; say four >&2; qlane logs $QLANE_ID > live"#;
    let s = with_handler(script, "");
    s.put_words("x");
    s.drain(0);
    assert_eq!(s.lines("live"), ["one", "two", "three", "four"]);
    assert_eq!(s.ok("logs 1").stdout, "one\ntwo\nthree\nfour\n");
    assert_eq!(s.ok("logs 1 --stderr").stdout, "two\nfour\n");
}

#[test]
fn a_script_that_logs_through_tee_loses_nothing() {
    let script = "exec > >(while kill -0 $$ 2>/dev/null; do sleep 0.02; done; tee log) 2>&1; echo result";
    let s = with_handler(&format!("exec bash -c {}", quote(script)), "");
    s.put_words("x");
    s.drain(0);
    assert_eq!((s.ok("logs 1").stdout, s.lines("log")), ("result\n".to_owned(), vec!["result".to_owned()]));
}

#[test]
fn a_child_that_lives_on_can_still_write() {
    let s =
        with_handler("(while [ -d $HOME ] && [ ! -e go ]; do sleep 0.02; done; seq 100000 && touch survived) &", "");
    s.put_words("x");
    let _worker = s.spawn("run-workers");
    s.ok("wait 1");
    s.write("go", "");
    until("the child has written", || s.path("survived").exists());
}

#[test]
fn the_error_of_a_script_is_not_its_clean_up() {
    let s = with_handler(r#"exec bash -c "trap 'echo cleaning up >&2' EXIT; $(cat)""#, "");
    let scripts =
        [("cat /", "directory"), ("echo $((1/0))", "division"), (": ${FOO:?}", "FOO"), ("[ x -eq 1 ]", "integer")];
    for (script, _) in scripts {
        s.ok(&format!("enqueue -q q {}", quote(script)));
    }
    s.drain(5);
    let errors = column(&s.json("message list"), "error");
    for (index, (_, cause)) in scripts.iter().enumerate() {
        assert!(errors[index].as_str().unwrap().contains(cause), "{errors}");
    }
}

#[test]
fn the_error_names_the_cause_and_the_output_can_be_searched() {
    let s = with_handler(
        r#"printf 'Error: %s\n    at main (a.js:1)\n\nNode.js v20.1.0\n' "$(cat)" >&2; echo out$QLANE_ID; exit 1"#,
        "",
    );
    s.put_words("disk network");
    s.drain(5);
    assert_eq!(
        column(&s.json("message list"), "error"),
        json!(["exit code 1: Error: disk", "exit code 1: Error: network"])
    );
    assert_eq!(s.ok("message list --log-grep 'Error: net' -o ids").stdout, "2\n");
    assert_eq!(s.id("message count --log-grep a.js"), 2);
    s.ok("retry --log-grep out1 --yes");
    assert_eq!(s.all_states(), "ready failed");
}

#[test]
fn a_long_output_is_stored_in_parts_and_read_as_one() {
    let whole: String = (1..=1_000_000).map(|number| format!("{number}\n")).collect();
    // Without room for temporary files, it is held in memory.
    for temporary in [".", "missing"] {
        let s = Sandbox::new().initialised();
        if !s.is_on_file() && temporary == "missing" {
            continue;
        }
        s.ok("submit -- sh -c 'seq 1000000; seq 1000000 >&2; echo it broke >&2; exit 3'");
        expect(5, s.command("run-workers --drain").env("TMPDIR", s.path(temporary)), b"").stderr_has("it broke");
        assert_eq!(s.sql("SELECT count(*) FROM history WHERE kind = 'output'"), "12");
        assert!(s.ok("logs 1 --stdout").stdout == whole);
        assert!(s.ok("logs 1 --stderr").stdout == format!("{whole}it broke\n"));
        assert!(s.sql("SELECT result FROM v_messages").trim_end() == whole.trim_end());
        assert_eq!(s.json("show 1")["history"].as_array().unwrap().len(), 1);
        s.ok("db backup copy.db");
        assert!(s.ok("--db copy.db logs 1 --stdout").stdout == whole);
        s.ok("message delete 1 --yes");
        assert_eq!(s.sql("SELECT count(*) FROM history"), "0");
    }
}

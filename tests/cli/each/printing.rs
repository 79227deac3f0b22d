//! What a run prints, and how it exits.

use super::{each, start_gated};
use crate::support::{Sandbox, expect, until};

#[test]
fn a_good_run_prints_only_what_its_commands_do() {
    let run = each(&Sandbox::new(), 0, "a\nb\n", r#"-j1 -- sh -c 'printf "$1"; printf "e$1" >&2' _"#);
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("ab", "eaeb"));
}

#[test]
fn failures_are_listed_with_their_errors() {
    each(&Sandbox::new(), 5, "a\nb\n", "-- sh -c '[ $1 = a ] || { echo why >&2; exit 3; }' _")
        .stderr_has("failed: b (message 2): exit code 3: why")
        .stderr_has("2 records: 1 done, 1 failed")
        .stderr_has("--resume");
}

#[test]
fn a_missing_program_is_one_error() {
    let run = each(&Sandbox::new(), 5, "a\nb\n", "-- no-such-program");
    assert_eq!(run.stderr.matches("not found").count(), 1, "{run}");
}

#[test]
fn a_retry_names_its_command_and_only_the_last_attempt_is_printed() {
    let args = "--max-attempts 3 --retry-interval 1ms -- sh -c 'echo $QLANE_ATTEMPT; [ $QLANE_ATTEMPT = 2 ]' _";
    let run = each(&Sandbox::new(), 0, "apple\n", args);
    assert_eq!(run.stderr_has("will try again: sh -c").stderr_has("_ apple").stdout, "2\n");
}

#[test]
fn huge_output_is_whole_and_unmixed() {
    let run = each(&Sandbox::new(), 0, "a\nb\nc\n", "-j3 --keep-order -- sh -c 'yes $1 | head -c 6000000' _");
    assert!(run.stdout == ["a\n", "b\n", "c\n"].map(|line| line.repeat(3_000_000)).concat());
}

#[test]
fn keep_order_holds_output_behind_a_slow_record_while_others_run() {
    let s = Sandbox::new();
    let mut run = start_gated(&s, "slow\nb\nc\nd\n", "-j2 --keep-order");
    until("all have started", || s.lines("started").len() == 4);
    assert_eq!(run.stdout(), "");
    s.write("go", "");
    run.exits(0);
    assert_eq!(run.stdout(), "slow\nb\nc\nd\n");
}

#[test]
fn a_reader_that_leaves_stops_the_run_and_is_told_what_is_left() {
    let s = Sandbox::new();
    let line = "seq 5000 | qlane each -j1 -- sh -c 'echo $1 >> started; seq 100000' _ | head -1";
    let run = expect(0, s.program("sh").args(["-c", line]), b"");
    assert_eq!(run.stderr_has(" left").stderr_has("--resume").stdout, "1\n");
    assert!(s.lines("started").len() < 5000);
}

#[test]
fn the_bar_never_shares_a_line_with_output() {
    let s = Sandbox::new();
    if !crate::manual::has_linux_script(&s) {
        return;
    }
    let line = "seq 2 | qlane each -j1 -- printf out%s";
    expect(0, s.program("script").env("TERM", "xterm").args(["-qec", line, "/dev/null"]), b"")
        .stdout_has("out1\r\n")
        .stdout_has("out2\r\n")
        .stdout_has("2 records: 2 done.");
}

//! `:::`, `-n`, `--halt`, `--tag`, `--line-buffer` and Ctrl-Z.

use std::os::unix::process::CommandExt;

use rustix::process::Signal;

use super::{GATED, each};
use crate::support::{Sandbox, until};

/// Fails for `bad` once `slow` has started, which itself waits for the file `go`.
const FAILS_BESIDE_SLOW: &str = r#"sh -c 'echo $1 >> started
    case $1 in
        slow) while [ ! -e go ] && [ -e started ]; do sleep 0.02; done; echo finished;;
        bad) until grep -q slow started; do sleep 0.02; done; exit 1;;
    esac' _"#;

#[test]
fn groups_are_combined_and_stdin_is_not_read() {
    let s = Sandbox::new();
    let run = each(&s, 0, "unread\n", "--keep-order --tag -- echo {2/.}-{1} {#} ::: a '' ::: d/x.c y");
    assert_eq!(run.stdout, "a d/x.c\tx-a 1\na y\ty-a 2\n d/x.c\tx- 3\n y\ty- 4\n");
    s.exits(2, "each -- echo {2} ::: a").stderr_has("no group 2");
    s.exits(2, "each -- echo :::: list").stderr_has("--from");
    s.ok("each -- echo ::: a :::").stderr_has("no records");
}

#[test]
fn a_sweep_resumes_with_more_values() {
    let s = Sandbox::new();
    s.ok("each -- echo ::: a ::: 1 2");
    assert_eq!(s.ok("each --resume -- echo ::: a ::: 1 2 3").stdout, "a 3\n");
}

#[test]
fn several_records_share_a_command_and_resume_one_by_one() {
    let s = Sandbox::new();
    let line = "--keep-order -n 2 -- echo {#} -{}-";
    assert_eq!(each(&s, 0, "a\nb\nc\n", line).stdout, "1 -a- -b-\n2 -c-\n");
    assert_eq!(each(&s, 0, "a\nb\nc\nd\n", &format!("--resume {line}")).stdout, "2 -d-\n");
}

#[test]
fn a_command_never_gets_more_records_than_it_can_start_with() {
    let s = Sandbox::new();
    let input = format!("{}\n", "x".repeat(1000)).repeat(5000);
    let counts = each(&s, 0, input, "-n 100000 -- sh -c 'echo $#' _").stdout;
    assert_eq!(counts.lines().map(|count| count.parse::<usize>().unwrap()).sum::<usize>(), 5000);
}

#[test]
fn a_second_word_cannot_become_a_remote_command() {
    let s = Sandbox::new();
    assert_eq!(each(&s, 2, "host\nreboot\n", "--dry-run -n 2 -- ssh").stdout, "");
    assert_eq!(s.exits(2, "each --dry-run -- ssh ::: host ::: reboot").stdout, "");
}

#[test]
fn halt_soon_lets_running_commands_finish_and_resume_goes_on() {
    let s = Sandbox::new();
    let mut run = s.spawn(&format!("each -q mine -j2 --grace 0s --halt soon -- {FAILS_BESIDE_SLOW} ::: slow bad c d"));
    until("it has failed", || s.command("message count -q mine --state failed").output().unwrap().stdout == b"1\n");
    s.write("go", "");
    run.exits(5);
    assert_eq!((run.stdout().as_str(), s.lines("started").len()), ("finished\n", 2));
    assert_eq!(s.ok("each -q mine --resume --keep-order -- echo ::: slow bad c d").stdout, "bad\nc\nd\n");
}

#[test]
fn halt_now_ends_running_commands() {
    let s = Sandbox::new();
    let run = s.exits(5, &format!("each -j2 --halt now -- {FAILS_BESIDE_SLOW} ::: slow bad c d"));
    assert_eq!((run.stderr_has("1 failed, 3 left").stdout.as_str(), s.lines("started").len()), ("", 2));
}

#[test]
fn halt_holds_for_quick_commands_and_waits_for_the_last_attempt() {
    let s = Sandbox::new();
    let input: String = (1..=500).map(|number| format!("{number}\n")).collect();
    each(&s, 5, input, "-j1 --halt soon -- sh -c 'echo $1 >> tried; [ $1 != 300 ]' _");
    assert_eq!(s.lines("tried").len(), 300);
    let second_try = "sh -c 'test -e $1 || ! touch $1' _";
    s.ok(&format!("each --halt now --max-attempts 2 --retry-interval 1ms -- {second_try} ::: a b c"));
}

#[test]
fn tags_start_every_line_of_both_streams() {
    let s = Sandbox::new();
    let run = each(&s, 0, "a\nb\n", r#"--keep-order --tag -- sh -c 'printf "1\n2"; echo oops >&2' _"#);
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("a\t1\na\t2\nb\t1\nb\t2\n", "a\toops\nb\toops\n"));
}

#[test]
fn lines_come_whole_while_their_commands_run() {
    let script =
        r#"sh -c 'printf "$1 one\n$1 tw"; touch $1; while [ ! -e go ] && [ -e $1 ]; do sleep 0.02; done; echo o' _"#;
    for (flags, early) in [("", &["a one", "b one"][..]), ("--keep-order", &["a one"])] {
        let s = Sandbox::new();
        let mut run = s.spawn(&format!("each -j2 --line-buffer {flags} -- {script} ::: a b"));
        let sorted = |text: String| {
            let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
            lines.sort();
            lines
        };
        until("the first lines are out", || s.path("b").exists() && sorted(run.stdout()) == early);
        s.write("go", "");
        run.exits(0);
        let all = if flags.is_empty() { sorted(run.stdout()).join("\n") + "\n" } else { run.stdout() };
        assert_eq!(all, "a one\na two\nb one\nb two\n");
    }
}

#[test]
fn lines_that_cannot_be_written_are_not_taken_for_done() {
    let s = Sandbox::new();
    let line = "qlane each --line-buffer -- echo ::: a";
    crate::support::expect(1, s.program("sh").args(["-c", &format!("{line} >/dev/full")]), b"");
    assert_eq!(s.ok("each --resume -- echo ::: a").stdout, "a\n");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_z_and_fg_reach_the_commands() {
    let s = Sandbox::new();
    let line = format!("each -- sh -c 'echo $$ $PPID > pids; exec \"$@\"' _ {GATED} ::: slow");
    let mut run = s.start(s.command(&line).process_group(0));
    until("it has started", || s.lines("started") == ["slow"]);
    // A shell that is stopped in the middle of a vfork shows as waiting for its child.
    let is_stopped = |pid: &str| {
        let children = std::fs::read_to_string(format!("/proc/{pid}/task/{pid}/children")).unwrap_or_default();
        let has_state =
            |pid| std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") T "));
        children.split_whitespace().chain([pid]).any(has_state)
    };
    run.signal(Signal::TSTP);
    let pids = s.lines("pids").concat();
    let (command, each) = pids.split_once(' ').unwrap();
    until("both have stopped", || {
        is_stopped(command) && std::fs::read_to_string(format!("/proc/{each}/stat")).unwrap().contains(") T ")
    });
    s.write("go", "");
    run.signal(Signal::CONT);
    run.exits(0);
    assert_eq!(run.stdout(), "slow\n");
}

//! Commands that cannot run, their correction, and their list.

use super::shell;
use crate::{manual::has_linux_script, support::Sandbox};

#[test]
fn a_program_that_would_fail_at_once_is_refused() {
    let s = Sandbox::new().initialised();
    s.exits(2, "submit -- ./typo").stderr_has("no program './typo'");
    s.exits(2, "submit --wait -- no-such-program").stderr_has("PATH");
    assert_eq!(s.id("message count"), 0);
    s.ok("submit -k lane -- false");
    s.drain(5);
    s.exits(2, "submit -- ./typo");
    s.ok("submit -k lane -- ./built");
}

#[test]
fn a_line_of_shell_is_refused_even_behind_other_jobs() {
    let s = Sandbox::new().initialised();
    s.ok("submit -- true");
    for line in ["'ls | wc'", "'ls -l /tmp'", "'./a>b'"] {
        s.exits(2, &format!("submit {line}")).stderr_has("sh -c");
    }
    assert_eq!(s.id("message count"), 1);
}

#[test]
fn an_earlier_job_may_build_the_program() {
    let s = Sandbox::new().initialised();
    s.ok("submit -- cp /bin/true 'my build'");
    s.ok("submit -- './my build'");
    s.drain(0);
    s.ok("submit --delay 1h -- ./later");
}

#[test]
fn an_edited_command_keeps_its_place_directory_environment_and_dependents() {
    let s = Sandbox::new();
    s.ok("queue add jobs --commands --environment submitter --if-not-exists");
    shell(
        &s,
        0,
        "mkdir sub; cd sub; WORD=kept qlane submit -- false; qlane submit --after 1 -- sh -c 'echo next >>out'",
    );
    s.drain(5);
    s.exits(2, "message edit 1 -- 'a | b'");
    s.ok("message edit 1 -- sh -c 'echo $WORD >>out'").stderr_has("qlane retry 1");
    s.ok("retry 1");
    s.drain(0);
    assert_eq!(s.lines("sub/out"), ["kept", "next"]);
    assert_eq!(s.json("show 1")["history"][1]["old_payload"], "false");
}

#[test]
fn data_cannot_be_edited_into_a_command() {
    let s = Sandbox::new().initialised();
    let id = s.id("enqueue data");
    s.exits(4, &format!("message edit {id} -- touch ran"));
}

#[test]
fn a_terminal_lists_the_newest_with_their_durations_and_commands() {
    let s = Sandbox::new().initialised();
    if !has_linux_script(&s) {
        return;
    }
    s.write("old", "true\n".repeat(60));
    s.ok("submit --from old");
    s.ok("submit -- sh -c 'echo no such column: size >&2; exit 3' train-the-model --epochs 10");
    s.drain(5);
    s.ok("each -- true ::: unlisted");
    let screen = shell(&s, 0, "script -qec 'stty cols 80; NO_COLOR=1 qlane list' /dev/null").stdout;
    let lines: Vec<_> = screen.lines().map(str::trim_end).collect();
    assert_eq!(lines[0].split_whitespace().take(5).collect::<Vec<_>>(), ["ID", "STATE", "TOOK", "COMMAND", "ERROR"]);
    assert!(lines[1].starts_with("12  done"), "{screen}");
    assert!(lines[50].starts_with("61  failed") && lines[50].contains("sh -c 'echo no such"), "{screen}");
    assert!(lines[..51].iter().all(|line| line.chars().count() <= 80), "{screen}");
    assert!(s.ok("list").stdout.lines().nth(1).unwrap().starts_with(" 1  jobs"));
}

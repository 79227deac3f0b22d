//! What a notice's mail says, by default and from a template.

use super::{
    hook::*,
    smtp::{Mail, Smtp},
};
use crate::{
    handlers::kit::*,
    support::{Sandbox, expect},
};

fn first_mail(s: &Sandbox, words: &str) -> Mail {
    let smtp = Smtp::plain(s, &[]);
    s.ok("queue watch q --email ops@example.com");
    load(s, words);
    expect(5, s.command("run-workers --drain").env("TZ", "EST5"), b"");
    smtp.mails().remove(0)
}

fn commands(mail: &Mail) -> Vec<String> {
    mail.body().lines().filter(|line| line.starts_with("    qlane ")).map(str::to_owned).collect()
}

#[test]
fn the_mail_says_which_lane_is_stuck_why_and_what_to_type() {
    let s = failing("");
    let mail = first_mail(&s, "cust-42:bad cust-42:next");
    assert_eq!(mail.header("Subject"), "qlane: q: lane 'cust-42' is held by failed message 1");
    ["no such customer", "others go on", " -0500\n"].iter().for_each(|part| assert_has(&mail.body(), part));
    s.write("mended", "");
    // Each works as it stands, from anywhere. Only some shells take a comment at the prompt.
    let report = commands(&mail).into_iter().map(|command| {
        assert!(!command.contains('#'));
        expect(0, s.program("sh").args(["-c", &command]).env_remove("QLANE_DB").current_dir("/"), b"").stdout
    });
    assert_has(&report.collect::<String>(), "holds 1 message behind it");
    s.drain(0);
    assert_eq!(column(&s, "state"), "cancelled done");
}

#[test]
fn it_says_how_much_waits_for_the_failure() {
    for (settings, subject, effect) in [
        ("--order strict", "held by failed message 1", "The whole queue waits for a retry"),
        ("--on-error pause", "paused on message 1", "tried again"),
        ("--on-error continue", "message 1 failed", "Nothing waits"),
    ] {
        let mail = first_mail(&failing(settings), "a:bad");
        assert_eq!(mail.header("Subject"), format!("qlane: q: {subject}"));
        assert_has(&mail.body(), effect);
    }
}

#[test]
fn the_commands_in_an_alert_a_recovery_and_a_test_all_work() {
    let s = Sandbox::new();
    s.ok("queue add q --pull");
    let smtp = Smtp::plain(&s, &[]);
    s.ok("alert add backlog -q q --pending 0 --email ops@example.com");
    load(&s, "x");
    s.drain(0);
    s.ok("message cancel 1");
    s.drain(0);
    s.ok("alert test backlog");
    let subjects: Vec<_> = smtp.mails().iter().map(|mail| mail.header("Subject")).collect();
    let expected =
        ["q: 1 pending, more than 0 (alert backlog)", "q: recovered (alert backlog)", "test: this is only a test"];
    assert_eq!(subjects, expected.map(|subject| format!("qlane: {subject}")));
    for command in smtp.mails().iter().flat_map(commands) {
        expect(0, s.program("sh").args(["-c", &command]), b"");
    }
}

#[test]
fn templates_fill_in_their_placeholders_once() {
    let s = failing("");
    s.ok("config set mail.subject '[{event}] {queue} {{{count}}}'");
    s.ok("config set mail.body '{key}/{message_id}\n{error}'");
    let mail = first_mail(&s, "{host}:bad");
    assert_eq!(mail.header("Subject"), "[error] q {1}");
    assert_eq!(mail.body().trim_end(), "{host}/1\nexit code 1: no such customer");
    s.ok("config unset mail.subject");
    s.ok("config get mail.subject").stdout_has("{summary}");
}

#[test]
fn a_notice_has_the_last_lines_of_stderr() {
    let s = crate::support::Sandbox::new();
    s.ok("queue add q --exec '{ seq 30; echo cp: cannot copy; echo cleaning up; } >&2; exit 1'");
    s.ok(&format!("queue watch q {}", super::hook::HOOK));
    s.ok("enqueue -q q x");
    s.drain(5);
    let notice = super::hook::notices(&s).remove(0);
    let lines: String = (13..=30).map(|number| format!("{number}\n")).collect();
    assert_eq!(notice["output"], format!("{lines}cp: cannot copy\ncleaning up"));
    assert_eq!(notice["error"], "exit code 1: cp: cannot copy");
}

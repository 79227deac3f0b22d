//! `--mail`.

use super::nightly;
use crate::{handlers::kit::assert_has, watching::smtp::Smtp};

#[test]
fn a_run_is_mailed_only_if_it_printed_or_failed() {
    let s = nightly("--mail 'a@example.com, b@example.com'", "[ ! -e say ] || echo hello; [ ! -e fail ]");
    let server = Smtp::plain(&s, &[]);
    let mails_after_run = |code| {
        s.ok("schedule run night");
        s.exits(code, "run-workers --until-empty");
        server.mails()
    };
    assert_eq!(mails_after_run(0).len(), 0);
    s.write("say", "");
    let [mail] = &mails_after_run(0)[..] else { panic!("not one mail") };
    assert_eq!(mail.recipients.len(), 2);
    assert!(mail.body().starts_with("hello"), "{}", mail.body());
    std::fs::rename(s.path("say"), s.path("fail")).unwrap();
    let [_, mail] = &mails_after_run(5)[..] else { panic!("not one more mail") };
    assert!(mail.header("Subject").ends_with("failed"));
    assert_has(&mail.body(), "exit code 1");
    assert_has(&mail.body(), "retry --run");
}

#[test]
fn one_mail_has_the_output_of_every_step_however_short_their_keep() {
    let s = nightly(
        "--mail a@example.com",
        "qlane submit -- sh -c 'echo one; echo two >&2' >/dev/null
        qlane submit -- sh -c 'seq 500000' >/dev/null
        qlane submit -q last -- sh -c 'echo broken >&2; exit 3' >/dev/null",
    );
    let server = Smtp::plain(&s, &[]);
    s.ok("queue add jobs --keep 0");
    s.ok("queue add last --commands");
    s.ok("schedule run night");
    s.ok("run-workers --drain -q cron,jobs");
    assert_eq!(server.mails().len(), 0);
    s.exits(5, "run-workers --until-empty");
    let [mail] = &server.mails()[..] else { panic!("not one mail") };
    let body = mail.body().replace('\r', "");
    for part in ["\none\n", "\ntwo\n", "\n1\n2\n3\n", "bytes left out", "\n500000\n", "failed: sh -c", "\nbroken\n"] {
        assert!(body.contains(part), "no {part:?}");
    }
    assert!(body.len() < 1 << 20);
    assert_eq!(s.json("message count -q jobs")["count"], 0);
}

#[test]
fn a_bad_address_is_refused_and_mail_can_be_unset() {
    let s = nightly("--mail a@example.com", "true");
    s.exits(2, "schedule set night --mail nobody").stderr_has("not a mail address");
    assert_eq!(s.json("schedule set night --unset mail")["mail"], serde_json::json!([]));
}

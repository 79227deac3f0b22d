//! Mail on its way out: through SMTP, with TLS and a login, or through sendmail.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    thread,
    time::Duration,
};

use super::{
    hook::*,
    smtp::{DROP, Mail, Security, Smtp},
};
use crate::{
    handlers::{kit::*, tls},
    support::{Finished, Sandbox, expect, project_file},
};

fn mailing() -> Sandbox {
    let s = failing("");
    s.ok("queue watch q --email ops@example.com");
    s
}

fn with_login(s: &Sandbox) {
    s.write("password", "hush hush\r\n");
    s.ok("config set smtp.user queue");
    s.ok("config set smtp.password_file password");
}

/// From another directory, and trusting the test certificates.
#[track_caller]
fn send_test(s: &Sandbox, code: i32) -> Finished {
    let mut command = s.command("alert test --email ops@example.com");
    expect(code, command.env("SSL_CERT_FILE", tls::authority()).current_dir("/"), b"")
}

#[test]
fn a_4xx_and_a_dropped_connection_are_retried_with_the_same_message_id() {
    let s = mailing();
    let smtp = Smtp::plain(&s, &["451 try later", DROP]);
    s.ok("config set mail.from 'Queues <queues@example.com>'");
    load(&s, "a:bad");
    s.drain(5).stderr_has("try later");
    send_scheduled_notices(&s);
    let mails = smtp.mails();
    assert_eq!((mails.len(), message(&s, 2)["state"].as_str()), (3, Some("done")));
    assert!(mails.iter().all(|mail| mail.header("Message-ID") == mails[0].header("Message-ID")));
    assert_eq!(
        (mails[2].sender.as_str(), mails[2].recipients.join(",").as_str()),
        ("queues@example.com", "ops@example.com")
    );
    let headers = ["From", "MIME-Version", "Auto-Submitted"].map(|name| mails[2].header(name));
    assert_eq!(headers, ["Queues <queues@example.com>", "1.0", "auto-generated"]);
}

#[test]
fn a_5xx_fails_the_notice_until_someone_retries_it() {
    let s = mailing();
    let smtp = Smtp::plain(&s, &["550 no such mailbox"]);
    load(&s, "bad");
    s.drain(5);
    assert_eq!(message(&s, 2)["state"], "failed");
    assert_error(&s, 2, "no such mailbox");
    s.exits(1, "check").stdout_has("notices are not being delivered");
    s.ok("retry 2");
    s.drain(5);
    s.ok("check --errors 1");
    assert_eq!(smtp.mails().len(), 2);
}

#[test]
fn a_server_that_never_greets_meets_the_time_limit() {
    let s = mailing();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    s.ok("config set smtp.host 127.0.0.1");
    s.ok(&format!("config set smtp.port {}", listener.local_addr().unwrap().port()));
    s.ok("queue set q --email ops@example.com --time-limit 200ms --on-outage fail");
    s.ok("queue unwatch q");
    load(&s, "x");
    s.drain(5);
    assert_error(&s, 1, "200ms");
}

/// Mails one message to the server that `serve` plays, and expects it to meet a limit of a second.
fn slow_server<T: Send + 'static>(serve: fn(std::net::TcpStream) -> T) -> T {
    let s = Sandbox::new();
    s.ok("queue add q --email ops@example.com --time-limit 1s --on-outage fail");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    s.ok("config set smtp.host 127.0.0.1");
    s.ok("config set smtp.tls none");
    s.ok(&format!("config set smtp.port {}", listener.local_addr().unwrap().port()));
    s.ok("enqueue -q q x");
    let server = thread::spawn(move || serve(listener.accept().unwrap().0));
    s.drain(5);
    assert_error(&s, 1, "time limit of 1s");
    server.join().unwrap()
}

#[test]
fn the_time_limit_covers_the_whole_attempt() {
    slow_server(|mut socket| {
        while socket.write_all(b"220-wait\r\n").is_ok() {
            thread::sleep(Duration::from_millis(100));
        }
    });
    let heard = slow_server(|mut socket| {
        socket.write_all(b"220 ready\r\n").unwrap();
        let mut heard = Vec::new();
        for line in BufReader::new(socket.try_clone().unwrap()).lines().map_while(Result::ok) {
            thread::sleep(Duration::from_millis(400));
            socket.write_all(if line == "DATA" { b"354 go\r\n" } else { b"250 ok\r\n" }).ok();
            heard.push(line);
        }
        heard
    });
    assert!(!heard.contains(&"DATA".to_owned()), "{heard:?}");
}

#[test]
fn ehlo_gives_a_full_name_or_an_address() {
    let s = failing("");
    let smtp = Smtp::plain(&s, &[]);
    send_test(&s, 0);
    let default = smtp.mails().remove(0).helo;
    assert!(default == "[127.0.0.1]" || (default.contains('.') && !default.starts_with('[')), "{default}");
    for (name, sent) in
        [("app.bücher.example", "app.xn--bcher-kva.example"), ("127.0.0.2", "[127.0.0.2]"), ("::1", "[IPv6:::1]")]
    {
        s.ok(&format!("config set smtp.helo {name}"));
        send_test(&s, 0);
        assert_eq!(smtp.mails().pop().unwrap().helo, sent);
    }
}

#[test]
fn a_reply_that_is_only_a_code_counts_as_that_code() {
    let s = failing("");
    Smtp::plain(&s, &["250", "250-queued\r\n250", "550"]);
    send_test(&s, 0);
    send_test(&s, 0);
    send_test(&s, 5).stderr_has("refused the mail");
}

#[test]
fn an_answer_that_is_not_smtp_fails_the_attempt() {
    let s = failing("");
    Smtp::plain(&s, &["é", "25é ok", "2500", "354 more"]);
    for reason in ["is not SMTP", "is not SMTP", "is not SMTP", "354"] {
        send_test(&s, 5).stderr_has(reason);
    }
}

#[test]
fn a_bare_cr_or_a_nul_is_encoded_and_arrives_unchanged() {
    let s = Sandbox::new();
    s.ok("queue add q --email ops@example.com --order strict");
    let smtp = Smtp::plain(&s, &[]);
    let payloads = ["10%\r20%\r.\rdone", "a\0b", "é\r", "one\n.\ntwo"];
    for payload in payloads {
        expect(0, &mut s.command("enqueue -q q"), payload.as_bytes());
    }
    s.drain(0);
    let mails = smtp.mails();
    assert!(mails.iter().all(|mail| !mail.text.contains(['\r', '\0'])));
    assert_eq!(mails.iter().map(|mail| mail.body().trim_end_matches('\n').to_owned()).collect::<Vec<_>>(), payloads);
}

#[test]
fn international_domains_are_punycoded() {
    let s = failing("");
    let smtp = Smtp::plain(&s, &[]);
    s.ok("config set mail.from 'Zoë <zoe@münchen.example>'");
    s.ok("alert test --email ops@bücher.example");
    let [mail] = smtp.mails().try_into().unwrap();
    assert_eq!([&mail.sender, &mail.recipients[0]], ["zoe@xn--mnchen-3ya.example", "ops@xn--bcher-kva.example"]);
    assert!(mail.text.is_ascii(), "{}", mail.text);
    s.exits(5, "alert test --email zoë@example.com").stderr_has("SMTPUTF8");
}

#[test]
fn the_login_goes_inside_starttls_or_tls() {
    for (security, word) in [(Security::Starttls("good"), "starttls"), (Security::Tls("good"), "tls")] {
        let s = failing("");
        let smtp = Smtp::start(&s, security, &[]);
        s.ok(&format!("config set smtp.tls {word}"));
        with_login(&s);
        send_test(&s, 0);
        let [mail] = smtp.mails().try_into().unwrap();
        assert_eq!((mail.is_encrypted, mail.login.as_deref()), (true, Some("queue hush hush")));
        assert!(!s.ok("config list").stdout.contains("hush"));
    }
}

#[test]
fn a_self_signed_relay_is_trusted_as_an_http_server_is() {
    let certificate = project_file("tests/data/tls/self-signed.pem");
    for (security, word) in [(Security::Starttls("self-signed"), "starttls"), (Security::Tls("self-signed"), "tls")] {
        let s = Sandbox::new();
        s.ok("queue add q --email ops@example.com");
        let smtp = Smtp::start(&s, security, &[]);
        s.ok(&format!("config set smtp.tls {word}"));
        send_test(&s, 5).stderr_has("certificate");
        expect(0, s.command("alert test --email ops@example.com").env("SSL_CERT_FILE", &certificate), b"");
        expect(0, s.command("queue set q --ca-file").arg(&certificate), b"");
        s.ok("enqueue -q q x");
        s.drain(0);
        assert_eq!(smtp.mails().iter().map(|mail| mail.is_encrypted).collect::<Vec<_>>(), [true; 2]);
        s.ok("queue set q --exec true");
        expect(2, s.command("queue set q --ca-file").arg(&certificate), b"").stderr_has("--email");
    }
}

#[test]
fn no_password_goes_to_a_server_without_tls_or_with_a_bad_certificate() {
    let cases = [
        (Security::None, "none", "no password is sent without TLS"),
        (Security::None, "starttls", "STARTTLS"),
        (Security::Starttls("misnamed"), "starttls", "certificate"),
        (Security::Tls("expired"), "tls", "certificate"),
    ];
    for (security, word, error) in cases {
        let s = failing("");
        let smtp = Smtp::start(&s, security, &[]);
        s.ok(&format!("config set smtp.tls {word}"));
        with_login(&s);
        send_test(&s, 5).stderr_has(error);
        assert!(!smtp.has_received("AUTH") && !smtp.has_received("MAIL"), "{word}");
    }
}

#[test]
fn without_a_server_it_goes_through_sendmail() {
    let s = mailing();
    s.ok("config set mail.from queues@example.com");
    load(&s, "a:bad");
    with_sendmail(&s, 5, "run-workers --drain");
    assert_eq!(s.lines("arguments"), ["-i", "-f", "queues@example.com", "--", "ops@example.com"]);
    let mail = Mail { text: std::fs::read_to_string(s.path("mail")).unwrap(), ..Mail::default() };
    assert_eq!(mail.header("To"), "ops@example.com");
    assert_has(&mail.body(), "no such customer");
    script(&s, "sendmail", "echo 'spool is full' >&2; exit 75");
    with_sendmail(&s, 5, "alert test --email ops@example.com").stderr_has("spool is full");
}

#[test]
fn nothing_in_a_key_or_an_error_adds_a_header_or_a_recipient() {
    let s = mailing();
    let smtp = Smtp::plain(&s, &[]);
    s.ok("config set mail.subject '{key} {error} {details} {commands}'");
    s.ok("queue set q --pull");
    let evil = "é\r\nBcc: evil@example.com\r\n\r\n.\r\nRCPT TO:<evil@example.com>\nBcc: evil@example.com\u{85}";
    s.ok(&format!("enqueue -q q x --key '{evil}'"));
    let receipt = s.json("message take -q q")["receipt"].as_str().unwrap().to_owned();
    s.ok(&format!("message fail {receipt} --error '{evil}'"));
    s.drain(5);
    let [mail] = smtp.mails().try_into().unwrap();
    assert_eq!(mail.recipients, ["ops@example.com"]);
    assert!(mail.text.is_ascii() && mail.header("Bcc").is_empty() && !mail.header("Date").is_empty(), "{}", mail.text);
    assert_has(&mail.body(), "é\\r\\nBcc: evil");
}

#[test]
fn bad_mail_settings_are_refused_when_they_are_made() {
    let s = failing("");
    for bad in [
        "smtp.host example.invalid:25",
        "smtp.host smtp://example.invalid",
        "smtp.helo bare",
        "smtp.helo 'a.example\r\nQUIT'",
        "smtp.port 0",
        "smtp.port 65536",
        "smtp.tls maybe",
        "smtp.user 'a\r\nQUIT'",
        "mail.from nonsense",
        "mail.subject 'two\nlines'",
        "mail.subject '{queue'",
        "mail.body {payload}",
    ] {
        s.exits(2, &format!("config set {bad}"));
    }
    s.exits(2, "config set mail.subject {queu}").stderr_has("did you mean {queue}?");
    s.exits(2, "config set smtp.hots x").stderr_has("smtp.host");
}

#[test]
fn a_refused_login_fails_no_mail_and_no_drain() {
    let s = mailing();
    let smtp = Smtp::start(&s, Security::Starttls("good"), &[]);
    with_login(&s);
    s.write("password", "wrong");
    s.ok("queue set qlane.notices --retry-interval 1ms");
    load(&s, "bad");
    let drain =
        || expect(0, s.command("run-workers --until-empty --allow-failed").env("SSL_CERT_FILE", tls::authority()), b"");
    drain().stderr_has("535");
    assert_eq!(s.json("queue show qlane.notices")["failed"], 0);
    s.write("password", "hush hush");
    crate::support::until("the mail has gone out", || {
        drain();
        smtp.mails().len() == 1
    });
}

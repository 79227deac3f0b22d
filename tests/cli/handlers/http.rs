//! What `--http` sends, and over which connections.

use super::{
    kit::*,
    tls,
    web::{Reply, Web, reply},
};
use crate::support::{Sandbox, expect, quote, until};

/// A sandbox whose queue `q` posts to this server.
pub fn posting(web: &Web, settings: &str) -> Sandbox {
    let s = Sandbox::new();
    s.ok(&format!("queue add q --http {} {settings}", web.url));
    s
}

#[test]
fn the_payload_is_posted_as_it_is_and_the_body_is_the_result() {
    let web = Web::new([reply("201", "made it")]);
    let s = posting(&web, "--header 'X-One: 1' --header 'X-One: 2'");
    expect(0, &mut s.command("enqueue -q q --key 'é 5%\r\nX-Evil: 1' --type order --data-area north"), b"\xff\x00\n");
    s.drain(0);
    let request = &web.requests()[0];
    assert_eq!((request.line.as_str(), request.body.as_slice()), ("POST /hook HTTP/1.1", &b"\xff\x00\n"[..]));
    let names = ["qlane-id", "qlane-queue", "qlane-attempt", "qlane-type", "qlane-data-area", "x-one", "x-evil"];
    assert_eq!(names.map(|name| request.header(name)), ["1", "q", "1", "order", "north", "1,2", ""]);
    assert_eq!(request.header("qlane-key"), "%C3%A9%205%25%0D%0AX-Evil:%201");
    assert_eq!(message(&s, 1)["result"], "made it");
    s.ok("logs 1").stdout_has("HTTP 201 Created").stdout_has("made it");
}

#[test]
fn the_usual_headers_are_sent_unless_they_are_set() {
    let web = Web::new([]);
    let s = posting(&web, "");
    expect(0, &mut s.command("enqueue -q q"), b"");
    s.drain(0);
    s.ok("queue set q --header 'Host: a.example' --header 'User-Agent: mine' --header 'Accept: a/b'");
    load(&s, "x");
    s.drain(0);
    let sent = |index: usize| {
        ["host", "user-agent", "accept", "content-length"].map(|name| web.requests()[index].header(name))
    };
    assert_eq!(sent(0), [web.address(), concat!("qlane/", env!("CARGO_PKG_VERSION")), "*/*", "0"]);
    assert_eq!(sent(1), ["a.example", "mine", "a/b", "1"]);
}

#[test]
fn the_content_type_follows_the_payload_unless_it_is_set() {
    let web = Web::new([]);
    let s = posting(&web, "");
    for payload in [&b"{\"a\": 1}"[..], b"<?xml?><a/>", b"words", b"\xff", b""] {
        expect(0, &mut s.command("enqueue -q q"), payload);
    }
    s.drain(0);
    for change in ["--content-type text/csv", "--header 'Content-Type: a/b'"] {
        s.ok(&format!("queue set q {change}"));
        load(&s, "{}");
        s.drain(0);
    }
    let types: Vec<_> = web.requests().iter().map(|request| request.header("content-type")).collect();
    let text = "text/plain; charset=utf-8";
    assert_eq!(
        types,
        ["application/json", "application/xml", text, "application/octet-stream", text, "text/csv", "a/b"]
    );
}

#[test]
fn one_connection_carries_a_threads_requests_whatever_their_status() {
    let chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n";
    let empty = "HTTP/1.1 204 No Content\r\n\r\n";
    let web = Web::new([reply("200", "a"), reply("400", "b"), Reply::Send(chunked.into()), Reply::Send(empty.into())]);
    let s = posting(&web, "");
    load(&s, &numbered("", 8));
    s.drain(5);
    assert_eq!(web.requests().iter().map(|request| request.connection).collect::<Vec<_>>(), [0; 8]);
    assert_eq!(message(&s, 3)["result"], "hi");
}

#[test]
fn a_connection_that_the_server_closed_while_idle_costs_no_attempt() {
    let web = Web::new([Reply::Last("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n".into())]);
    let s = posting(&web, "--retry none");
    let _worker = s.spawn("run-workers");
    s.ok("enqueue -q q 1 --wait");
    until("it is closed", || web.closed_connections() == 1);
    s.ok("enqueue -q q 2 --wait");
}

#[test]
fn a_result_stops_at_a_mebibyte() {
    let web = Web::new([reply("200", &"x".repeat(3 << 20)), reply("200", "next")]);
    let s = posting(&web, "--retry none");
    load(&s, "1 2");
    s.drain(0);
    assert_eq!(s.exits(1, "message show 1 --result").bytes.len(), 1 << 20);
    assert_eq!(message(&s, 1)["output_cut"], true);
    assert_eq!(message(&s, 2)["result"], "next");
}

#[test]
fn a_certificate_is_trusted_through_ca_file_or_the_systems_store() {
    let web = Web::with_certificate("good");
    let s = posting(&web, "--retry none");
    load(&s, "1");
    s.drain(5);
    assert_error(&s, 1, "--ca-file");
    assert!(web.requests().is_empty());
    s.ok("retry 1");
    expect(0, s.command("run-workers --drain").env("SSL_CERT_FILE", tls::authority()), b"");
    s.ok(&format!("queue set q --ca-file {}", quote(tls::authority().to_str().unwrap())));
    load(&s, "2 3");
    s.drain(0);
    assert_eq!(web.requests().iter().map(|request| request.connection).collect::<Vec<_>>(), [1, 2, 2]);
}

#[test]
fn an_expired_or_misnamed_certificate_gets_no_request() {
    for (certificate, error) in [("expired", "expired"), ("misnamed", "not valid for name")] {
        let web = Web::with_certificate(certificate);
        let s = posting(&web, &format!("--retry none --ca-file {}", quote(tls::authority().to_str().unwrap())));
        load(&s, "1");
        s.drain(5);
        assert_error(&s, 1, error);
        assert!(web.requests().is_empty());
    }
}

#[test]
fn bad_settings_are_refused_when_they_are_made() {
    let web = Web::new([]);
    let s = posting(&web, "");
    s.write("empty", "");
    s.write("prose", "not a header");
    for bad in [
        "--http example.invalid/hook",
        "--http ftp://example.invalid/",
        "--http http://example.invalid:99999/",
        "--http 'http://example.invalid/a b'",
        "--header nonsense",
        "--header 'A: b\r\nC: d'",
        "--header 'Content-Length: 1'",
        "--header 'Webhook-Id: 1'",
        "--content-type 'a\nb'",
        "--secret-file missing",
        "--secret-file empty",
        "--header-file prose",
        "--ca-file prose",
    ] {
        s.exits(2, &format!("queue set q {bad}"));
    }
    s.exits(2, "queue add other --exec true --header 'A: b'").stderr_has("--http");
}

#[test]
fn a_path_that_is_not_ascii_is_percent_encoded_once() {
    let (s, web) = (Sandbox::new(), Web::new([]));
    s.ok(&format!("queue add q --http '{}/café%20au?lait=日'", web.url));
    load(&s, "x");
    s.drain(0);
    assert_eq!(web.requests()[0].line, "POST /hook/caf%C3%A9%20au?lait=%E6%97%A5 HTTP/1.1");
}

#[test]
fn the_path_names_the_message_as_text_or_no_request_is_made() {
    let web = Web::new([]);
    let s = posting(&web, "--http-path '{type}/{key}?id={id}' --on-error continue");
    for method in ["put", "PATCH", "DELETE", "GET"] {
        s.ok(&format!("queue set q --method {method}"));
        s.ok("enqueue -q q --type user --key '../é?#' body");
        s.drain(0);
        let request = web.requests().pop().unwrap();
        let id = request.header("qlane-id");
        assert_eq!(request.line, format!("{} /hook/user/..%2F%C3%A9%3F%23?id={id} HTTP/1.1", method.to_uppercase()));
        assert_eq!(request.body, b"body");
    }
    for options in ["--type user", "--type user --key ..", "--type . --key k"] {
        s.ok(&format!("enqueue -q q {options} x"));
    }
    s.drain(5);
    assert_eq!((web.requests().len(), count(&s, "failed")), (4, 3));
    s.exits(2, "queue set q --http-path '{name}'").stderr_has("key, type, id");
    s.exits(2, "queue add other --exec true --method PUT");
}

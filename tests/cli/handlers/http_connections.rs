//! Servers that close a connection before they answer, or before they have read the request.

use super::{
    http::posting,
    kit::*,
    tls,
    web::{Reply, Web, reply},
};
use crate::support::{Sandbox, expect, quote};

/// A queue without retries for a plain server, and another for one with TLS.
fn plain_and_tls(script: &[Reply]) -> [(Sandbox, Web); 2] {
    [None, Some("good")].map(|certificate| {
        let web = Web::start(certificate, script.to_vec().into());
        (posting(&web, &format!("--retry none --ca-file {}", quote(tls::authority().to_str().unwrap()))), web)
    })
}

fn connections(web: &Web) -> Vec<usize> {
    web.requests().iter().map(|request| request.connection).collect()
}

#[test]
fn a_request_on_a_kept_connection_that_closes_is_sent_again_within_its_attempt() {
    for (s, web) in plain_and_tls(&[reply("200", ""), Reply::Last(String::new()), reply("200", ""), Reply::Reset]) {
        load(&s, "one two three");
        s.drain(0);
        assert_eq!(connections(&web), [0, 0, 1, 1, 2]);
        assert_eq!(web.requests()[1].headers, web.requests()[2].headers);
        assert_eq!(column(&s, "attempts"), "1 1 1");
    }
}

#[test]
fn it_is_sent_again_only_once() {
    for (s, web) in plain_and_tls(&[reply("200", ""), Reply::Reset, Reply::Reset]) {
        load(&s, "one two");
        s.drain(5);
        assert_eq!(connections(&web), [0, 0, 1]);
    }
}

#[test]
fn it_is_not_sent_again_once_an_answer_has_begun() {
    for (s, web) in plain_and_tls(&[reply("200", ""), Reply::Last("H".into())]) {
        load(&s, "one two");
        s.drain(5);
        assert_eq!(connections(&web), [0, 0]);
    }
}

#[test]
fn an_answer_before_the_end_of_the_payload_counts_unless_it_is_a_success() {
    let early = |status| Reply::Early(format!("HTTP/1.1 {status} Early\r\nContent-Length: 7\r\n\r\ntoo big"));
    for (s, web) in plain_and_tls(&[early(413), early(200)]) {
        for _ in 0..2 {
            expect(0, &mut s.command("enqueue -q q"), &vec![b'x'; 15 << 20]);
        }
        s.drain(5);
        assert_error(&s, 1, "HTTP 413");
        assert_error(&s, 1, "too big");
        assert_error(&s, 2, "before it had the whole payload");
        assert_eq!(connections(&web), [0, 1]);
    }
}

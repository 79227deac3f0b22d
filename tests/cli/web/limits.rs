//! Clients without a secret, who must not be able to take memory, connections, the disk or the log.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use super::{Answer, BEARER, Server, TOKEN, accepting};
use crate::support::until;

const LIMIT: usize = 16 << 20;
const FORGED: &str = "X-Hub-Signature-256: sha256=00";

fn is_closed(mut socket: &TcpStream) -> bool {
    socket.set_nonblocking(true).unwrap();
    !socket.read(&mut [0]).is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
}

#[test]
fn a_body_over_the_limit_is_refused_however_it_comes() {
    let s = accepting("token", TOKEN, "");
    let server = Server::start(&s, "");
    assert_eq!(Answer::read(&server.begin("POST /queues/in", &[BEARER], LIMIT + 1)).status, 413);
    let mut chunked = server.connect();
    write!(chunked, "POST /queues/in HTTP/1.1\r\n{BEARER}\r\nTransfer-Encoding: chunked\r\n\r\n{:x}\r\n", LIMIT + 1)
        .unwrap();
    chunked.write_all(&vec![b'x'; LIMIT + 1]).unwrap();
    assert_eq!(Answer::read(&chunked).status, 413);
    assert_eq!(server.post(&[BEARER], vec![b'x'; LIMIT]).json()["id"], 1);
}

#[test]
fn long_headers_and_noise_are_refused() {
    let s = accepting("token", TOKEN, "");
    let server = Server::start(&s, "");
    assert_eq!(server.post(&[BEARER, &format!("X: {}", "x".repeat(100_000))], "").status, 431);
    let mut noise = server.connect();
    noise.write_all(b"\x16\x03\x01 \xff\r\n\r\n").unwrap();
    assert_eq!(Answer::read(&noise).status, 400);
    assert_eq!(s.id("message count"), 0);
}

#[test]
fn bodies_that_never_end_give_way_to_a_sender() {
    let s = accepting("token", TOKEN, "");
    s.ok("queue add signed --accept github --accept-secret-file secret");
    let server = Server::start(&s, "");
    let hog = |_| {
        let mut socket = server.begin("POST /queues/signed", &[FORGED], LIMIT);
        socket.write_all(&vec![0; LIMIT - 1]).ok();
        socket
    };
    let hogs: Vec<_> = (0..6).map(hog).collect();
    assert!(is_closed(&hogs[0]));
    server.post(&[BEARER], vec![b'x'; LIMIT]).json();
}

#[test]
fn idle_connections_give_way_to_a_sender() {
    let s = accepting("token", TOKEN, "");
    let mut command = s.program("sh");
    let process = s.start(command.args(["-c", "ulimit -n 100; exec qlane serve --listen 127.0.0.1:0"]));
    until("it listens", || process.stdout().ends_with('\n'));
    let server = Server { url: process.stdout().trim().to_owned(), process };
    let idle: Vec<_> = (0..200).map(|_| server.connect()).collect();
    server.post(&[BEARER], "x").json();
    assert!(is_closed(&idle[0]));
}

#[test]
fn refusals_neither_fill_the_log_nor_show_what_was_sent() {
    let s = accepting("token", TOKEN, "");
    let server = Server::start(&s, "");
    for number in 0..50 {
        assert!(!server.post(&["Authorization: Bearer hunter2"], "x").body.contains("hunter2"));
        server.call(&format!("POST /queues/hunter2-{number}"), &[], "");
    }
    let log = server.process.stderr();
    assert!(log.lines().count() <= 4 && log.contains("in: answered 401") && !log.contains("hunter2"), "{log}");
}

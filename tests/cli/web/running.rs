//! The server as a process: changes while it runs, TLS, and stopping.

use std::{fs, io::Write, net::TcpStream, os::unix::net::UnixDatagram};

use rustix::process::Signal;

use super::{Answer, BEARER, Server, TOKEN, accepting};
use crate::support::{Sandbox, project_file, until};

#[test]
fn it_follows_queues_and_secret_files() {
    let s = Sandbox::new().initialised();
    let server = Server::start(&s, "");
    assert_eq!(server.post(&[BEARER], "x").status, 404);
    s.write("secret", TOKEN);
    s.ok("queue add in --pull --accept token --accept-secret-file secret");
    assert_eq!(server.post(&[BEARER], "x").status, 200);
    s.ok("queue set in --active no");
    let refused = server.post(&[BEARER], "x");
    assert!(refused.status == 503 && refused.headers.contains("retry-after: "));
    s.write("secret", TOKEN.to_uppercase());
    assert_eq!(server.post(&[BEARER], "x").status, 401);
    fs::remove_file(s.path("secret")).unwrap();
    let unreadable = server.post(&[BEARER], "x");
    assert!(unreadable.status == 503 && !unreadable.body.contains("secret"));
    s.ok("queue set in --unset accept");
    assert_eq!(server.post(&[BEARER], "x").status, 404);
}

#[test]
fn health_needs_nothing_and_metrics_need_the_flag() {
    let s = accepting("token", TOKEN, "");
    let (plain, with_metrics) = (Server::start(&s, ""), Server::start(&s, "--metrics"));
    assert_eq!([plain.call("GET /healthz", &[], "").status, plain.call("GET /metrics", &[], "").status], [200, 404]);
    assert!(with_metrics.call("GET /metrics", &[], "").body.contains(r#"queue="in""#));
    s.exits(1, &format!("serve --listen {}", plain.url.trim_start_matches("http://"))).stderr_has("--listen");
}

#[test]
fn a_request_that_has_begun_is_finished_after_term() {
    let s = accepting("token", TOKEN, "");
    let mut server = Server::start(&s, "");
    let _idle = server.connect();
    let mut begun = server.begin("POST /queues/in", &[BEARER, "Expect: 100-continue"], 5);
    assert_eq!(Answer::read(&begun).status, 100);
    server.process.signal(Signal::TERM);
    until("it listens no more", || TcpStream::connect(server.url.trim_start_matches("http://")).is_err());
    begun.write_all(b"hello").unwrap();
    assert_eq!(Answer::read(&begun).json()["id"], 1);
    server.process.exits(0);
}

#[test]
fn requests_that_come_together_are_each_stored_once() {
    let s = accepting("token", TOKEN, "");
    let server = Server::start(&s, "");
    let lock = s.lock();
    let begin =
        |number: usize| server.begin("POST /queues/in", &[BEARER, &format!("Idempotency-Key: {}", number / 2)], 0);
    let waiting: Vec<_> = (0..100).map(begin).collect();
    assert_eq!(server.call("GET /healthz", &[], "").status, 200);
    drop(lock);
    let duplicates = waiting.iter().filter(|socket| Answer::read(socket).json()["duplicate"] == true).count();
    assert_eq!((duplicates, s.id("message count")), (50, 50));
}

#[test]
fn a_file_that_was_deleted_acknowledges_nothing() {
    let s = Sandbox::on_file();
    s.write("secret", TOKEN);
    s.ok("queue add in --accept token --accept-secret-file secret");
    let mut server = Server::start(&s, "");
    fs::remove_file(&s.db).unwrap();
    assert_eq!(server.post(&[BEARER], "x").status, 503);
    server.process.exits(1);
}

#[test]
fn it_tells_systemd_that_it_is_ready() {
    let s = accepting("token", TOKEN, "");
    let socket = UnixDatagram::bind(s.path("notify")).unwrap();
    let mut process = s.start(s.command("serve --listen 127.0.0.1:0").env("NOTIFY_SOCKET", s.path("notify")));
    let mut said = [0; 64];
    socket.set_nonblocking(true).unwrap();
    until("it has spoken", || socket.recv(&mut said).is_ok());
    assert!(said.starts_with(b"READY=1"));
    process.stop();
}

#[test]
fn it_serves_https_and_takes_a_renewed_certificate() {
    let (s, sender) = (accepting("token", TOKEN, ""), Sandbox::on_file());
    let file = |name: &str| project_file(&format!("tests/data/tls/{name}"));
    fs::copy(file("expired.pem"), s.path("cert.pem")).unwrap();
    s.exits(2, "serve --tls-cert cert.pem --tls-key cert.pem").stderr_has("private key");
    let server = Server::start(&s, &format!("--tls-cert cert.pem --tls-key {}", file("server.key").display()));
    let (url, authority) = (&server.url, file("ca.pem"));
    sender.ok(&format!(
        "queue add out --http {url}/queues/in --header '{BEARER}' --ca-file {} --retry none",
        authority.display()
    ));
    sender.ok("enqueue -q out hello");
    sender.drain(5).stderr_has("expired");
    fs::copy(file("good.pem"), s.path("next.pem")).unwrap();
    fs::rename(s.path("next.pem"), s.path("cert.pem")).unwrap();
    sender.ok("retry 1");
    sender.drain(0);
    assert_eq!(s.json("show 1")["payload"], "hello");
}

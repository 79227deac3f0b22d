//! What a holder of a token may do, and a queue's own dedup rule.

use serde_json::json;

use super::{Answer, BEARER, Server, TOKEN, accepting};
use crate::support::Sandbox;

#[test]
fn the_query_gives_options_and_nothing_else() {
    let s = accepting("token", TOKEN, "");
    let server = Server::start(&s, "");
    let line = "POST /queues/in?key=a+b%2F&type=t&priority=high&at=2100-01-01T00:00:00Z&expires=1h";
    server.call(line, &[BEARER, "Idempotency-Key: once"], "x").json();
    assert_eq!(server.post(&[BEARER, "Idempotency-Key: once"], "y").json()["duplicate"], true);
    let message = s.json("show 1");
    let fields = ["key", "type", "priority", "state", "expires_seconds"].map(|name| message[name].clone());
    assert_eq!(json!(fields), json!(["a b/", "t", "high", "scheduled", 3600]));
    for query in ["queue=jobs", "command=id", "after=1", "key=", "priority=x", "delay=1s&at=2100-01-01", "key=%00"] {
        assert_eq!(server.call(&format!("POST /queues/in?{query}"), &[BEARER], "x").status, 400, "{query}");
    }
    assert_eq!(s.id("message count"), 1);
}

#[test]
fn a_token_reaches_its_own_queue_only_and_a_closed_queue_looks_like_none() {
    let s = accepting("token", TOKEN, "");
    s.ok("queue add other --pull");
    let foreign = s.id("enqueue -q other private");
    let server = Server::start(&s, "");
    let (closed, missing) =
        (server.call("POST /queues/other", &[BEARER], ""), server.call("POST /queues/no", &[BEARER], ""));
    assert_eq!((closed.status, &closed.body), (404, &missing.body));
    assert_eq!(server.call(&format!("GET /queues/in/messages/{foreign}"), &[BEARER], "").status, 404);
    let own = server.post(&[BEARER], "x").json()["id"].clone();
    for headers in [&[][..], &["Authorization: Bearer wrong"], &[&format!("Authorization: Basic {TOKEN}")]] {
        assert_eq!(server.call(&format!("GET /queues/in/messages/{own}"), headers, "").status, 401);
        assert_eq!(server.post(headers, "x").status, 401);
    }
}

#[test]
fn a_client_can_wait_for_the_result() {
    let s = accepting("token", TOKEN, "");
    s.ok("queue set in --exec 'tr a-z A-Z'");
    let server = Server::start(&s, "");
    server.post(&[BEARER], "hello").json();
    assert_eq!(server.call("GET /queues/in/messages/1?wait=10ms", &[BEARER], "").json()["state"], "ready");
    let waiting = server.begin("GET /queues/in/messages/1?wait=2m", &[BEARER], 0);
    s.drain(0);
    assert_eq!(Answer::read(&waiting).json()["result"], "HELLO");
}

#[test]
fn settings_that_would_be_unsafe_are_refused() {
    let s = accepting("token", TOKEN, "");
    s.write("short", "hunter2");
    s.exits(2, "queue add c --commands --accept token --accept-secret-file secret");
    s.exits(2, "queue set in --commands");
    s.exits(2, "queue add d --accept github");
    s.exits(2, "queue set qlane.notices --accept github --accept-secret-file secret");
    assert!(
        !s.exits(2, "queue add e --accept token --accept-secret-file short")
            .stderr_has("32")
            .stderr
            .contains("hunter2")
    );
    s.exits(2, "queue set in --accept-secret-file missing");
}

#[test]
fn a_token_needs_encryption_beyond_loopback() {
    let s = accepting("token", TOKEN, "");
    s.exits(2, "serve --listen 0.0.0.0:0").stderr_has("--behind-tls-proxy");
    Server::start(&s, "--listen 0.0.0.0:0 --behind-tls-proxy").post(&[BEARER], "x").json();
    s.ok("queue set in --accept github");
    let exposed = Server::start(&s, "--listen 0.0.0.0:0");
    s.ok("queue set in --accept token");
    assert_eq!(exposed.post(&[BEARER], "x").status, 403);
}

#[test]
fn a_queues_dedup_rule_holds_for_every_way_in_but_not_for_copies() {
    let s = accepting("token", TOKEN, "--dedup-by order --dedup-for 1h");
    let server = Server::start(&s, "");
    s.ok(r#"enqueue -q in '{"order":1}'"#);
    s.drain(0);
    assert_eq!(s.json(r#"enqueue -q in '{"order":1}'"#)["duplicate"], true);
    assert_eq!(server.post(&[BEARER, "Idempotency-Key: new"], r#"{"order":1}"#).json()["duplicate"], true);
    s.sql(r#"INSERT INTO inbox (queue, payload) VALUES ('in', '{"order":1}')"#);
    s.drain(0);
    assert_eq!(s.id("message count"), 1);

    s.exits(2, "enqueue -q in '{}'").stderr_has("order");
    assert_eq!(server.post(&[BEARER], "{}").json()["duplicate"], false);
    s.ok("message requeue 1");
    assert_eq!(s.id("message count"), 3);
    s.write("rows.jsonl", r#"{"order":1}"#);
    s.exits(2, "enqueue -q in --from rows.jsonl --print-package").stderr_has("dedup");
}

#[test]
fn what_a_queue_accepts_is_exported_and_applied() {
    let (s, copy) = (accepting("token", TOKEN, "--dedup-by a,b"), Sandbox::on_file());
    copy.write("all.toml", s.ok("export").stdout);
    copy.ok("apply all.toml");
    assert_eq!(copy.ok("export").stdout, s.ok("export").stdout);
    assert_eq!(copy.json("queue show in")["accept"], "token");
}

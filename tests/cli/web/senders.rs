//! Each sender's scheme, signed by its own library where it has one.

use std::env;

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::json;
use sha2::Sha256;

use super::{Server, accepting};
use crate::{
    cluster::skip,
    support::{Sandbox, expect},
};

const SECRET: &str = "whsec_MTIzNDU2Nzg5MDEyMzQ1Njc4OTAxMjM0";

fn mac(secret: &str, body: &[u8]) -> Vec<u8> {
    Hmac::<Sha256>::new_from_slice(secret.as_bytes()).unwrap().chain_update(body).finalize().into_bytes().to_vec()
}

fn github(secret: &str, body: &[u8]) -> String {
    format!("X-Hub-Signature-256: sha256={}", hex::encode(mac(secret, body)))
}

fn labels(s: &Sandbox) -> serde_json::Value {
    s.json("list -q in").as_array().unwrap().iter().map(|row| json!([row["key"], row["type"], row["dedup"]])).collect()
}

/// Runs Python that prints header lines for `secret`, `body` and the time `at`, and holds the server to them.
fn check_with_python(scheme: &str, script: &str, body: &str, expected: serde_json::Value) {
    let Some(python) = env::var_os("QLANE_TEST_PYTHON") else {
        return skip("QLANE_TEST_PYTHON, with the packages in tests/tools/requirements.txt");
    };
    let s = accepting(scheme, &format!("whsec_b2xk\r\n\r\n{SECRET}"), "");
    let server = Server::start(&s, "");
    let script = format!(
        "import sys, time, datetime\nbody = sys.argv[1]\n\
         for secret, age in [('{SECRET}', 400), ('{SECRET}', -400), ('whsec_YmFk', 0), ('{SECRET}', 0)]:\n  \
         at = int(time.time()) - age; {script}; print()"
    );
    let signed = expect(0, s.program(python).args(["-c", &script, body]), b"").stdout;
    let signed: Vec<Vec<_>> = signed.split_terminator("\n\n").map(|headers| headers.lines().collect()).collect();
    assert_eq!(server.post(&signed[3], format!("{body} ")).status, 401);
    assert_eq!(
        signed.iter().map(|headers| server.post(headers, body).status).collect::<Vec<_>>(),
        [401, 401, 401, 200]
    );
    assert_eq!(server.post(&signed[3], body).json()["duplicate"], true);
    assert_eq!(labels(&s), json!([expected]));
}

#[test]
fn stripe() {
    let script = "import stripe; print('Stripe-Signature:', stripe.WebhookSignature.generate_signature_header(body, secret, at))";
    check_with_python(
        "stripe",
        script,
        r#"{"id":"evt_1","type":"invoice.paid"}"#,
        json!([null, "invoice.paid", "evt_1"]),
    );
}

#[test]
fn slack() {
    let script = "from slack_sdk.signature import SignatureVerifier; print('X-Slack-Request-Timestamp:', at); \
        print('X-Slack-Signature:', SignatureVerifier(secret).generate_signature(timestamp=str(at), body=body))";
    let body = r#"{"type":"event_callback","event_id":"Ev1","event":{"type":"message"}}"#;
    check_with_python("slack", script, body, json!([null, "message", "Ev1"]));
}

#[test]
fn standard_webhooks_and_gitlabs_signatures() {
    let script = "from standardwebhooks import Webhook; print('webhook-id: m1'); print('webhook-timestamp:', at); \
        time_signed = datetime.datetime.fromtimestamp(at, datetime.timezone.utc); print('X-Gitlab-Event: Push Hook'); \
        print('webhook-signature: v1,AAAA', Webhook(secret).sign('m1', time_signed, body))";
    check_with_python("standard", script, r#"{"type":"é.new"}"#, json!([null, "é.new", "m1"]));
    check_with_python("gitlab", script, "{}", json!([null, "Push Hook", "m1"]));
}

#[test]
fn githubs_library() {
    let Some(modules) = env::var_os("QLANE_TEST_NODE_MODULES") else {
        return skip("QLANE_TEST_NODE_MODULES, with the packages in tests/tools/package.json");
    };
    let s = accepting("github", "s3 cret", "");
    std::os::unix::fs::symlink(std::fs::canonicalize(modules).unwrap(), s.path("node_modules")).unwrap();
    s.write(
        "sign.mjs",
        "import { sign } from '@octokit/webhooks-methods'; console.log(await sign('s3 cret', 'héllo'))",
    );
    let signature = expect(0, s.program("node").arg("sign.mjs"), b"").stdout;
    Server::start(&s, "").post(&[&format!("X-Hub-Signature-256: {}", signature.trim())], "héllo").json();
}

#[test]
fn a_verified_body_is_stored_exactly_and_never_refused_for_its_content() {
    let s = accepting("github", "s3", "--partition-by repository.id");
    let server = Server::start(&s, "");
    let long_key = format!(r#"{{"repository":{{"id":"{}"}}}}"#, "k".repeat(5000));
    let bodies: [&[u8]; 5] = [br#"{"repository": {"id": 7}}"#, b"{}", b"\xff\0{", b"", long_key.as_bytes()];
    for (number, body) in bodies.into_iter().enumerate() {
        let headers = [&github("s3", body), "X-GitHub-Event: push", &format!("X-GitHub-Delivery: d{number}")];
        let id = server.post(&headers, body).json()["id"].clone();
        assert_eq!(s.ok(&format!("show {id} --payload")).bytes, body);
    }
    let labels = labels(&s);
    assert_eq!((&labels[0], &labels[2]), (&json!(["7", "push", "d0"]), &json!([null, "push", "d2"])));
    assert!(labels[4][0].as_str().unwrap().starts_with("kkk"));
}

#[test]
fn a_delivery_is_a_duplicate_even_after_its_message_is_past_its_keep() {
    let s = accepting("shopify", "s3", "--keep 0s");
    let server = Server::start(&s, "");
    let signature = format!("X-Shopify-Hmac-Sha256: {}", BASE64_STANDARD.encode(mac("s3", b"order")));
    let headers = [&signature, "X-Shopify-Webhook-Id: w1", "X-Shopify-Topic: orders/create"];
    assert_eq!(server.post(&headers, "order").json(), json!({"id": 1, "queue": "in", "duplicate": false}));
    s.drain(0);
    assert_eq!(server.post(&headers, "order").json(), json!({"id": 1, "queue": "in", "duplicate": true}));
    assert_eq!(server.post(&headers, "other").status, 401);
}

#[test]
fn gitlabs_token() {
    let s = accepting("gitlab", "s3", "");
    let server = Server::start(&s, "");
    assert_eq!([server.post(&[], "x").status, server.post(&["X-Gitlab-Token: s"], "x").status], [401, 401]);
    server.post(&["X-Gitlab-Token: s3", "Idempotency-Key: i1", "X-Gitlab-Event: Push Hook"], "x").json();
    assert_eq!(labels(&s), json!([[null, "Push Hook", "i1"]]));
}

#[test]
fn slacks_challenge_is_answered_only_if_signed_and_is_not_stored() {
    let s = accepting("slack", "s3", "");
    let server = Server::start(&s, "");
    let (body, now) = (r#"{"type":"url_verification","challenge":"abc"}"#, jiff::Timestamp::now().as_second());
    let signed = |secret| {
        let signature = hex::encode(mac(secret, format!("v0:{now}:{body}").as_bytes()));
        server
            .post(&[&format!("X-Slack-Request-Timestamp: {now}"), &format!("X-Slack-Signature: v0={signature}")], body)
    };
    assert_eq!((signed("bad").status, signed("s3").body.as_str()), (401, "abc"));
    assert_eq!(s.id("message count"), 0);
}

#[test]
fn one_store_relays_to_another_in_order_and_once() {
    let (central, edge) = (accepting("standard", SECRET, ""), Sandbox::on_file());
    let server = Server::start(&central, "");
    edge.write("secret", SECRET);
    edge.ok(&format!("queue add out --http {}/queues/in --secret-file secret", server.url));
    expect(0, &mut edge.command("enqueue -q out --key 'é 1%' --type sale --from -"), b"1\n2\n3\n");
    edge.ok("db backup before.db");
    edge.drain(0);
    edge.ok("db restore before.db --yes");
    edge.drain(0);
    central.drain(0);
    assert_eq!(central.lines("out"), ["1", "2", "3"]);
    assert_eq!(labels(&central)[2].as_array().unwrap()[..2], ["é 1%", "sale"]);
}

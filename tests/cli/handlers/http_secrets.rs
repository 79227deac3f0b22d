//! Standard Webhooks signatures, and secrets that stay in their files.

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};

use super::{
    kit::*,
    web::{Request, Web, reply},
};
use crate::support::{Sandbox, until};

/// The key is `hush hush hush`.
const SECRET: &str = "whsec_aHVzaCBodXNoIGh1c2g=";

fn signature(request: &Request, key: &str) -> String {
    let signed = format!("{}.{}.", request.header("webhook-id"), request.header("webhook-timestamp"));
    let mac =
        Hmac::<sha2::Sha256>::new_from_slice(key.as_bytes()).unwrap().chain_update(signed).chain_update(&request.body);
    format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes()))
}

fn is_signed(request: &Request, key: &str) -> bool {
    request.header("webhook-signature") == signature(request, key)
}

fn signing(web: &Web) -> Sandbox {
    let s = Sandbox::new();
    s.write("secret", format!("\u{feff}{SECRET}\r\n"));
    s.write("headers", "# for the shop\r\nAuthorization: Bearer hush\r\n\r\nX-Tenant: 7\r\n");
    s.ok(&format!("queue add q --http {} --secret-file secret --header-file headers --retry none", web.url));
    s
}

#[test]
fn a_request_is_signed_with_the_decoded_secret_and_carries_the_files_headers() {
    let web = Web::new([]);
    let s = signing(&web);
    load(&s, "é");
    s.drain(0);
    let request = &web.requests()[0];
    assert!(is_signed(request, "hush hush hush"), "{request:?}");
    assert!(
        (request.header("webhook-timestamp").parse::<i64>().unwrap() - jiff::Timestamp::now().as_second()).abs() < 300
    );
    assert_eq!([request.header("authorization"), request.header("x-tenant")], ["Bearer hush", "7"]);
}

#[test]
fn the_same_id_in_another_file_has_another_webhook_id() {
    let web = Web::new([]);
    for s in [signing(&web), signing(&web)] {
        load(&s, "x");
        s.drain(0);
    }
    let ids: Vec<_> = web.requests().iter().map(|request| request.header("webhook-id")).collect();
    assert!(ids[0] != ids[1] && !ids[0].contains('.'), "{ids:?}");
}

#[test]
fn a_rotated_secret_needs_no_restart() {
    let web = Web::new([]);
    let s = signing(&web);
    let _worker = s.spawn("run-workers");
    s.ok("enqueue -q q x --wait");
    s.write("new", "any other text is the key itself\n");
    std::fs::rename(s.path("new"), s.path("secret")).unwrap();
    until("the new one signs", || {
        s.ok("enqueue -q q x --wait");
        is_signed(web.requests().last().unwrap(), "any other text is the key itself")
    });
}

#[test]
fn without_its_secret_nothing_is_sent() {
    let web = Web::new([]);
    let s = signing(&web);
    s.bind_to_this_host("q");
    std::fs::remove_file(s.path("secret")).unwrap();
    load(&s, "x");
    s.drain(5);
    assert_error(&s, 1, "cannot read --secret-file");
    assert!(web.requests().is_empty());
}

#[test]
fn no_secret_is_shown_logged_or_stored() {
    let web = Web::new([reply("401", "who are you?")]);
    let s = signing(&web);
    load(&s, "1 2");
    s.write("bad", "whsec_hush hush");
    let mut all = vec![s.exits(5, "run-workers --drain --log json")];
    let refused = ["--secret-file bad", "--header-file bad", "--http http://me:hush@example.invalid/"];
    all.extend(refused.map(|change| s.exits(2, &format!("queue set q {change}"))));
    all.extend(["queue show q", "queue list --json", "message show 1", "logs 1", "events"].map(|line| s.ok(line)));
    let stored = if s.is_on_file() {
        ["q.db", "q.db-wal"]
            .map(|name| String::from_utf8_lossy(&std::fs::read(s.path(name)).unwrap_or_default()).into_owned())
    } else {
        [
            "TABLE queues; TABLE summaries; TABLE documents; TABLE events",
            "SELECT as_text(note), as_text(stderr), as_text(data) FROM history",
        ]
        .map(|sql| s.sql(sql))
    };
    for text in all.into_iter().flat_map(|finished| [finished.stdout, finished.stderr]).chain(stored) {
        assert!(!text.contains("hush") && !text.contains(&SECRET[6..]), "{text:.2000}");
    }
}

#[test]
fn a_notices_webhook_is_signed_too_and_a_change_of_url_keeps_its_files() {
    let (old, web) = (Web::new([]), Web::new([]));
    let s = signing(&old);
    s.ok(&format!("alert add a -q q --pending 9 --webhook {} --secret-file secret", old.url));
    s.ok(&format!("alert set a --webhook {}", web.url));
    s.ok("alert set a --header-file headers");
    s.ok("alert test a");
    assert!(is_signed(&web.requests()[0], "hush hush hush"));
    assert_eq!(web.requests()[0].header("x-tenant"), "7");
    s.ok("alert set a --unset secret-file");
    s.ok("alert test a");
    assert_eq!(web.requests()[1].header("webhook-signature"), "");
}

#[test]
fn each_secret_in_the_file_signs_with_or_without_its_padding() {
    let web = Web::new([]);
    let s = signing(&web);
    s.write("secret", format!("whsec_bmV3IGtleQ\r\n\r\n{SECRET}\r\n"));
    load(&s, "x");
    s.drain(0);
    let request = &web.requests()[0];
    let both = ["new key", "hush hush hush"].map(|key| signature(request, key));
    assert_eq!(request.header("webhook-signature"), both.join(" "));
    s.write("half", format!("{SECRET}\nwhsec_\n"));
    s.exits(2, "queue set q --secret-file half").stderr_has("malformed");
}

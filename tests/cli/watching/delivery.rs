//! Notices are messages: they outlive crashes and targets that are down, and nothing stops them.

use super::hook::*;
use crate::{
    handlers::{
        kit::*,
        web::{Web, reply},
    },
    support::{quote, until},
};

#[test]
fn a_webhook_gets_json_and_is_retried_with_the_same_id() {
    let (s, web) = (failing(""), Web::new([reply("503", "")]));
    s.ok(&format!("queue watch q --webhook {}", web.url));
    load(&s, "a:bad");
    s.drain(5);
    send_scheduled_notices(&s);
    let [first, second] = web.requests().try_into().unwrap();
    assert_eq!((first.header("webhook-id"), &first.body), (second.header("webhook-id"), &second.body));
    assert_eq!(first.header("content-type"), "application/json");
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&first.body).unwrap()["message_id"], 1);
}

#[test]
fn a_token_in_a_webhooks_url_stays_out_of_the_log_and_the_request() {
    let (s, web) = (failing(""), Web::new([crate::handlers::web::Reply::Reset]));
    s.ok(&format!("queue watch q --webhook {}/hush", web.url));
    load(&s, "bad");
    let log = s.drain(5).stderr;
    assert!(log.contains("qlane.notices #2 retry") && !log.contains("hush"), "{log}");
    assert!(web.requests()[0].headers.iter().all(|(_, value)| !value.contains("hush")));
}

#[test]
fn a_failed_notice_raises_no_notice_and_holds_up_no_other_target() {
    let s = failing("");
    s.ok("queue watch '*' --notify-exec 'exit 65' --every 0");
    s.ok("queue watch '*' --notify-exec 'exit 1' --every 0");
    s.ok(&format!("queue watch '*' {HOOK} --every 0"));
    s.ok(&format!("alert add a -q 'qlane.*' --errors 0 {HOOK}"));
    load(&s, "bad bad");
    s.drain(5);
    assert_eq!((notice_fields(&s, "message_id").as_str(), notice_count(&s)), ("1 2", 6));
    s.exits(1, "check").stdout_has("notices are not being delivered");
}

#[test]
fn a_notice_outlives_the_worker_that_was_sending_it() {
    let s = failing("");
    s.ok(&format!("queue watch q --notify-exec {}", quote(&format!("echo >>tries; {AT_GATE}; cat >>notices"))));
    close_gate(&s);
    load(&s, "bad");
    let worker = s.spawn("run-workers");
    until("it is being sent", || s.lines("tries").len() == 1);
    drop(worker);
    let mut next = s.spawn("run-workers --drain");
    until("it is being sent again", || s.lines("tries").len() == 2);
    open_gate(&s);
    next.exits(5);
    assert_eq!(notice_fields(&s, "message_id"), "1");
}

#[test]
fn notices_have_a_thread_of_their_own() {
    let s = watched("", "");
    s.ok(&format!("queue add busy --exec {}", quote(AT_GATE)));
    s.ok(&format!("alert add a -q q --pending 0 {HOOK}"));
    close_gate(&s);
    s.ok("enqueue -q busy x");
    let _worker = s.spawn("run-workers -q busy --threads 1");
    until("its only thread is taken", || message(&s, 1)["state"] == "running");
    load(&s, "x");
    until("it is told", || s.lines("notices").len() == 1);
}

#[test]
fn neither_stop_all_nor_a_shutdown_stops_notices() {
    let s = failing("");
    s.ok("queue set q --pull");
    s.ok(&format!("alert add a -q q --pending 1 {HOOK}"));
    load(&s, "x");
    // The queue of notices exists only once there has been one.
    s.ok("alert add early -q q --pending 0 --notify-exec true");
    s.drain(0);
    s.ok("alert set a --pending 0");
    s.ok("queue stop --all");
    s.ok("queue stop '*'");
    s.ok("system shutdown");
    s.drain(6);
    assert_eq!(notice_fields(&s, "event"), "threshold");
}

#[test]
fn nobody_else_can_write_a_notice() {
    let s = watched("", "");
    load(&s, "bad");
    s.drain(5);
    s.exits(2, "enqueue -q qlane.notices {}");
    s.exits(2, "message requeue 1 --to qlane.notices");
    s.ok("queue watch q --notify-exec 'exit 65'");
    load(&s, "bad");
    s.drain(5);
    let failed = s.id("message list -q qlane.notices --state failed -o ids");
    s.exits(4, &format!("message edit {failed} --payload {{}}"));
}

/// What a webhook is sent about the failure of a message that has this key.
fn chat_notice(key: &str, database: &str) -> serde_json::Value {
    let (s, web) = (crate::support::Sandbox::new(), Web::new([]));
    let db = format!("--db {}", quote(database));
    s.ok(&format!("{db} queue add orders --exec false --retry none"));
    s.ok(&format!("{db} queue watch orders --webhook {}", web.url));
    s.ok(&format!("{db} enqueue -q orders --key {} x", quote(key)));
    s.exits(5, &format!("{db} run-workers --drain"));
    serde_json::from_slice(&web.requests()[0].body).unwrap()
}

/// What is inside the one code block that a field must be.
fn code_block<'a>(notice: &'a serde_json::Value, field: &str) -> &'a str {
    let text = notice[field].as_str().unwrap();
    let inside = text.strip_prefix("```\n").unwrap().strip_suffix("\n```").unwrap();
    assert!(!inside.contains('`') && text.encode_utf16().count() <= 2000, "{text}");
    inside
}

#[test]
fn a_key_cannot_mention_or_mark_up_in_slack_or_discord() {
    let key = "``` <!channel> @everyone *a&b*";
    let notice = chat_notice(key, "q.db");
    assert_has(code_block(&notice, "text"), "&lt;!channel&gt; @everyone *a&amp;b*");
    assert_has(code_block(&notice, "content"), "<!channel> @everyone *a&b*");
    assert_has(code_block(&notice, "content"), "orders");
    assert_has(code_block(&notice, "content"), "retry 1");
    assert_eq!(notice["allowed_mentions"], serde_json::json!({"parse": []}));
    assert_eq!(notice["key"], key);
}

#[test]
fn a_long_notice_is_cut_to_fit_discord() {
    let notice = chat_notice(&"😀".repeat(256), &"<".repeat(240));
    assert!(code_block(&notice, "text").ends_with('…') && code_block(&notice, "content").ends_with('…'), "{notice}");
}

//! A destination that is away.

use crate::{
    handlers::{
        kit::{column, count, load, numbered},
        web::{Web, reply},
    },
    support::{Sandbox, until},
};

fn sending(web: &Web, settings: &str) -> Sandbox {
    let s = Sandbox::new();
    s.ok(&format!("queue add q --http {} {settings}", web.url));
    s
}

#[test]
fn five_signs_hold_the_queue_and_every_command_says_so() {
    let exact = ["401", "403", "404", "407", "429", "502", "503", "504"].map(|status| (status, "1", 5));
    // An automatic batch ends at five signs of its own, and four may have come before it.
    for (status, batch, most) in exact.into_iter().chain([("503", "auto", 9)]) {
        let web = Web::new(vec![reply(status, "away"); 50]);
        let s = sending(&web, &format!("--retry-interval 10m --batch {batch}"));
        load(&s, &numbered("a:", 3));
        load(&s, &numbered("", 40));
        s.drain(6).stderr_has("its destination has been away");
        let sent = web.requests().len();
        assert!((5..=most).contains(&sent) && count(&s, "failed") == 0, "{status}: {sent}");
        let queue = s.json("queue show q");
        assert!(queue["status"] == "hold" && queue["outage_since"].is_string());
        assert_eq!([&s.json("why 2")["reason"], &s.json("why 30")["reason"]], ["outage"; 2]);
        s.exits(2, "check").stdout_has(status);
        s.exits(6, "run-workers --drain --allow-failed");
        assert_eq!(web.requests().len(), sent);
    }
}

#[test]
fn it_outlasts_every_retry_limit_and_watches_hear_of_both_ends() {
    let web = Web::new(vec![reply("503", ""); 12]);
    let s = sending(&web, "--on-outage wait --max-attempts 2 --retry-expiry 1ms --retry-interval 1ms");
    s.ok("queue watch q --on hold,recovered --notify-exec 'cat >> notices'");
    load(&s, &numbered("a:", 3));
    s.ok("run-workers --until-empty");
    assert_eq!(column(&s, "state"), "done done done");
    let notices: Vec<serde_json::Value> =
        s.lines("notices").iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        notices.iter().map(|notice| notice["event"].as_str().unwrap()).collect::<Vec<_>>(),
        ["hold", "recovered"]
    );
    assert!(s.json("queue show q")["outage_since"].is_null());
}

#[test]
fn probes_come_from_changing_lanes() {
    let web = Web::new(vec![reply("503\nRetry-After: 0", ""); 4]);
    let s = sending(&web, "--retry-interval 1ms");
    load(&s, "a:1 a:2 b:1 c:1");
    s.ok("run-workers --until-empty");
    let sent: Vec<_> = web.requests().iter().map(|request| String::from_utf8(request.body.clone()).unwrap()).collect();
    assert_eq!(sent[..5], ["a:1", "b:1", "c:1", "a:1", "b:1"]);
}

#[test]
fn retry_after_quiets_the_queue_until_its_settings_change() {
    let web = Web::new([reply("429\nRetry-After: 600", "")]);
    let s = sending(&web, "");
    load(&s, &numbered("", 20));
    s.drain(6);
    s.drain(6);
    assert_eq!(web.requests().len(), 1);
    s.ok("queue set q --max-threads 2");
    s.drain(0);
}

#[test]
fn what_is_about_the_message_is_no_outage() {
    let cases = [("400", ""), ("404", "--http-path {id}"), ("404", "--max-attempts 3"), ("401", "--on-outage fail")];
    for (status, settings) in cases {
        let web = Web::new(vec![reply(status, ""); 8]);
        let s = sending(&web, settings);
        load(&s, &numbered("", 8));
        s.drain(5);
        assert_eq!(count(&s, "failed"), 8, "{status} {settings}");
    }
}

#[test]
fn no_connection_is_an_outage_for_http_and_for_mail() {
    for handler in ["--http http://127.0.0.1:1/", "--email ops@example.com"] {
        let s = Sandbox::new();
        s.ok(&format!("queue add q {handler} --retry-interval 10m"));
        s.ok("config set smtp.host 127.0.0.1");
        s.ok("config set smtp.port 1");
        load(&s, &numbered("", 8));
        s.drain(6).stderr_has("away");
    }
}

#[test]
fn exit_75_is_a_sign_only_if_asked_for() {
    let s = Sandbox::new();
    s.ok("queue add q --exec 'test -e up || exit 75' --on-outage wait --retry-interval 5ms");
    s.ok("queue add plain --exec 'exit 75'");
    load(&s, &numbered("", 8));
    let mut worker = s.spawn("run-workers");
    s.exits(5, "enqueue -q plain --wait x");
    until("the outage has begun", || s.json("queue show q")["outage_since"].is_string());
    s.write("up", "");
    s.ok("queue wait q");
    worker.stop();
}

#[test]
fn a_target_that_is_away_delays_no_other_notice_and_no_drain() {
    let (away, up) = (Web::new(vec![reply("503\nRetry-After: 600", ""); 9]), Web::new([]));
    let s = Sandbox::new();
    for name in ["a", "b", "c"] {
        s.ok(&format!("queue add {name} --exec false"));
        s.ok(&format!("queue watch {name} --webhook {}", away.url));
        s.ok(&format!("queue watch {name} --webhook {}", up.url));
        s.ok(&format!("enqueue -q {name} x"));
        s.ok("run-workers --until-empty --allow-failed");
    }
    assert_eq!((away.requests().len(), up.requests().len()), (1, 3));
    assert_eq!(s.json("queue show qlane.notices")["pending"], 3);
    s.exits(1, "check").stdout_has("notices are not being delivered");
}

//! Servers that refuse, redirect, throttle, hang and hang up.

use super::{
    http::posting,
    kit::*,
    web::{Reply, Web, hang, reply},
};
use crate::support::{Sandbox, until};

/// Seconds from the start of a message's attempt to its retry.
fn wait_of(s: &Sandbox, id: i64) -> i64 {
    let message = message(s, id);
    let second = |field: &str| message[field].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_second();
    second("run_at") - second("started_at")
}

#[test]
fn without_outages_a_4xx_is_final_except_408_and_429_and_a_5xx_is_not() {
    let web = Web::new(["400", "404", "408", "429", "500", "503"].map(|code| reply(code, "no such\n  customer")));
    let s = posting(&web, "--retry-interval 10m --on-outage fail");
    load(&s, &numbered("", 6));
    s.drain(5);
    assert_eq!(column(&s, "state"), "failed failed scheduled scheduled scheduled scheduled");
    assert_eq!(message(&s, 2)["error"], "HTTP 404 Not Found: no such customer");
    s.ok("logs 5").stdout_has("HTTP 500").stdout_has("no such\n  customer");
}

#[test]
fn a_retry_keeps_its_place_in_the_lane_and_its_webhook_id() {
    let web = Web::new([reply("503\nConnection: close", ""), Reply::Reset]);
    let s = posting(&web, "--retry-interval 1ms");
    load(&s, "a:1 a:2");
    s.ok("run-workers --until-empty");
    let all = |name| web.requests().iter().map(|request| request.header(name)).collect::<Vec<_>>();
    assert_eq!(all("qlane-id"), ["1", "1", "1", "2"]);
    assert_eq!(all("qlane-attempt"), ["1", "2", "3", "1"]);
    let ids = all("webhook-id");
    assert!(ids[0] == ids[1] && ids[1] == ids[2] && ids[2] != ids[3], "{ids:?}");
}

#[test]
fn a_redirect_is_not_followed_and_the_error_says_where_it_leads() {
    let login = Web::new([]);
    let web = Web::new(["301", "302", "307"].map(|code| reply(&format!("{code}\nLocation: {}?t=hush", login.url), "")));
    let s = posting(&web, "--retry none");
    load(&s, "1 2 3");
    s.drain(5);
    assert_eq!(column(&s, "state"), "failed failed failed");
    assert_error(&s, 2, &format!("HTTP 302 Found to {}: redirects are not followed", login.url));
    assert!(login.requests().is_empty());
}

#[test]
fn retry_after_lengthens_the_wait_up_to_an_hour() {
    let date = (jiff::Timestamp::now() + std::time::Duration::from_secs(2000)).strftime("%a, %d %b %Y %H:%M:%S GMT");
    let asked = ["1200", &date.to_string(), "86400", "99999999999999999999999", "1", "-5", "soon"].map(str::to_owned);
    let web = Web::new(asked.map(|wait| reply(&format!("429\nRetry-After: {wait}"), "")));
    let s = posting(&web, "--retry interval --retry-interval 600");
    load(&s, &numbered("", 7));
    s.drain(6);
    for (id, expected) in (1..).zip([1200, 2000, 3600, 3600, 600, 600, 600]) {
        assert!((wait_of(&s, id) - expected).abs() < 100, "message {id} waits {}s", wait_of(&s, id));
    }
}

#[test]
fn a_reset_a_hang_up_and_nonsense_are_failures_that_name_the_server() {
    let web = Web::new([Reply::Reset, Reply::Last(String::new()), Reply::Last("220 this is not HTTP\r\n\r\n".into())]);
    let s = posting(&web, "--retry-interval 10m");
    load(&s, "one two three four");
    s.drain(6);
    assert_eq!(column(&s, "state"), "scheduled scheduled scheduled done");
    (1..=3).for_each(|id| assert_error(&s, id, "the request to 127.0.0.1:"));
}

#[test]
fn a_server_that_hangs_meets_the_time_limit() {
    let web = Web::new([hang()]);
    let s = posting(&web, "--retry none");
    assert_eq!(s.json("queue show q")["time_limit_seconds"], 30);
    s.ok("enqueue -q q x --time-limit 200ms");
    s.drain(5);
    assert_error(&s, 1, "the time limit of 200ms passed");
}

#[test]
fn a_2xx_stands_even_if_its_body_is_cut_short() {
    let web = Web::new([Reply::Last("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nhalf".into())]);
    let s = posting(&web, "--retry none");
    load(&s, "1 2");
    s.drain(0);
    assert_eq!(message(&s, 1)["result"], "half");
}

#[test]
fn a_cancel_or_a_shutdown_abandons_a_request_that_hangs() {
    let web = Web::new([hang(), hang()]);
    let s = posting(&web, "--time-limit 1h");
    load(&s, "a:1 a:2");
    let mut worker = s.spawn("run-workers --grace 1ms");
    until("the first hangs", || web.requests().len() == 1);
    s.ok("message cancel 1");
    until("the second hangs", || web.requests().len() == 2);
    worker.stop();
    assert_eq!(column(&s, "state"), "cancelled ready");
}

#[test]
fn retry_after_may_be_a_date_in_either_older_form() {
    let then = jiff::Timestamp::now() + std::time::Duration::from_secs(2000);
    let dates = ["%A, %d-%b-%y %H:%M:%S GMT", "%a %b %e %H:%M:%S %Y"].map(|form| then.strftime(form).to_string());
    let asked = [&dates[0], &dates[1], "Tue Nov  6 08:49:37 2096"];
    let web = Web::new(asked.map(|date| reply(&format!("503\nRetry-After: {date}"), "")));
    let s = posting(&web, "--retry interval --retry-interval 600");
    load(&s, "1 2 3");
    s.drain(6);
    for (id, expected) in (1..).zip([2000, 2000, 3600]) {
        assert!((wait_of(&s, id) - expected).abs() < 100, "message {id} waits {}s", wait_of(&s, id));
    }
}

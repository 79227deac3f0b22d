//! Services: their switches, registrations, turns, agents and alerts.

use serde_json::json;

use super::{App, SHOP};
use crate::support::{RECORD, quote, until};

#[test]
fn each_phase_waits_while_its_service_is_stopped() {
    let app = App::shop();
    let pending = || {
        app.s
            .json("pipeline status")
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["pending"].as_i64().unwrap())
            .collect::<Vec<_>>()
    };
    for service in ["default-event", "default-publisher", "default-sender"] {
        app.s.ok(&format!("service stop {service}"));
    }
    let stopped = app.s.json("system status")["stopped_queues"].to_string();
    assert!(stopped.contains("all"), "a subscriber's queue is stopped through its sender: {stopped}");
    app.change("UPDATE orders SET note = 'x'");
    for (service, expected) in
        [("default-event", [2, 0, 0, 0]), ("default-publisher", [0, 0, 2, 0]), ("default-sender", [0, 0, 0, 2])]
    {
        assert_eq!(pending(), expected);
        assert_eq!(app.s.json(&format!("service show {service}"))["pending"], 2);
        app.s.ok(&format!("service start {service}"));
        app.s.drain(0);
    }
    assert_eq!(app.changes("all").len(), 2);
    app.s.ok("system shutdown");
    app.change("DELETE FROM orders");
    assert_eq!(app.events(), 2);
}

#[test]
fn events_are_registered_by_hand_or_by_themselves() {
    let app = App::shop();
    let registered = |service: &str| app.s.json(&format!("service show {service}"))["registered"].clone();
    app.s.ok("service add manual --kind event --source app --auto-register no");
    app.s.ok("service register manual app lines");
    app.s.ok("service stop manual");
    app.change("UPDATE lines SET qty = 5 WHERE id = 1; UPDATE orders SET note = 'x' WHERE id = 2");
    assert_eq!(app.changes("all"), ["create 2"]);
    assert_eq!(app.s.json("source show app")["pending"], 1);
    app.s.ok("service add auto --kind event --source app");
    assert_eq!((registered("manual"), registered("auto")), (json!(["app.lines"]), json!(["app.orders"])));
    app.s.exits(4, "service unregister auto app orders").stderr_has("--auto-register no");
    app.s.ok("source deactivate app lines");
    app.s.ok("source activate app lines");
    assert_eq!((registered("manual"), registered("auto")), (json!([]), json!(["app.lines", "app.orders"])));
    app.s.drain(0);
    assert_eq!(app.changes("all"), ["create 1"]);
}

#[test]
fn an_event_service_takes_turns_between_its_sources() {
    let app = App::shop();
    let other = app.s.sqlite("other.db");
    other.execute_batch(SHOP).unwrap();
    app.s.ok("source add other other.db --capture triggers");
    app.s.ok("object add remote --source other --table orders");
    app.s.ok("profile add remote --object remote");
    app.s.ok("subscriber set all --profile all remote");
    app.s.ok("service add both --kind event --source app other --events 2");
    let fill = "INSERT INTO orders (id) VALUES (11), (12), (13), (14)";
    other.execute_batch(fill).unwrap();
    app.change(fill);
    let objects: String =
        app.received("all").iter().map(|message| message["object"].as_str().unwrap()[..1].to_owned()).collect();
    assert_eq!(objects, "oorroorr");
}

#[test]
fn dedicated_services_work_while_every_thread_is_busy() {
    let app = App::shop();
    app.s.ok("service add own --kind sender --subscriber all --agents 2");
    app.s.exits(4, "service add second --kind sender --subscriber all");
    app.s.ok("submit -- sh -c 'touch busy; while [ ! -e go ]; do sleep 0.02; done'");
    let mut worker = app.s.spawn("run-workers --threads 1");
    until("the only thread is busy", || app.s.path("busy").exists());
    app.run("UPDATE orders SET note = 'x'");
    until("both changes arrive", || app.s.lines("all").len() == 2);
    app.s.write("go", "");
    worker.stop();
}

#[test]
fn an_object_that_moves_to_another_publisher_keeps_its_order() {
    let app = App::shop();
    app.s.ok("service stop default-publisher");
    app.change("UPDATE orders SET note = 'first' WHERE id = 1");
    app.s.ok("service add orders --kind publisher --object order");
    app.change("UPDATE orders SET note = 'second'");
    assert_eq!(app.changes("all"), ["create 2"]);
    app.s.ok("service start default-publisher");
    app.s.drain(0);
    assert_eq!(
        app.received("all").iter().map(|message| message["data"]["note"].clone()).collect::<Vec<_>>(),
        ["first", "second"]
    );
}

#[test]
fn a_publisher_retries_and_then_tells_its_watches_and_alerts() {
    let app = App::shop();
    app.s.exits(2, "service add p --kind publisher --max-retries 10000");
    app.s.exits(2, "service add p --kind publisher --events 5").stderr_has("of kind event");
    app.s.ok("service add p --kind publisher --object order --max-retries 2");
    app.s.ok("queue set service.p --retry-interval 1ms");
    app.s.ok(&format!("service watch p --notify-exec {}", quote(RECORD)));
    app.s.ok(&format!("alert add errors --service p --errors 0 --notify-exec {}", quote(RECORD)));
    app.s.ok("profile set all --field 'x=json(note)'");
    app.run("UPDATE orders SET note = '{' WHERE id = 1");
    app.s.exits(5, "run-workers --until-empty");
    assert_eq!(app.s.json("message list -q service.p")[0]["attempts"], 3);
    let notices = app.s.lines("out").concat();
    assert!(notices.contains(r#""event":"error""#) && notices.contains(r#""event":"threshold""#), "{notices}");
    app.s.exits(4, "service delete p");
}

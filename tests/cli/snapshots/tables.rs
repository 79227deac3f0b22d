//! What a person sees of queues and messages.

use super::{assert_filtered, transcript};
use crate::{
    basics::kit::{FAIL_ON_BAD, Kit},
    support::Sandbox,
};

/// In `orders`, message 1 has failed and holds 2, 3 is done, and 4 is scheduled. In `exports`, 5 is ready.
fn with_messages_in_each_state() -> Sandbox {
    let s = Sandbox::new();
    s.write("handler.sh", FAIL_ON_BAD);
    s.ok("queue add orders --exec 'sh handler.sh' --description 'Orders from the shop'");
    s.ok("queue add exports --pull");
    s.ok("enqueue -q orders --key ann bad-address");
    s.ok("enqueue -q orders --key ann second");
    s.ok("enqueue -q orders --key bob first");
    s.drain(5);
    s.ok("enqueue -q orders --key cy --at 2099-01-01T00:00:00Z later");
    s.ok("enqueue -q exports report");
    assert_eq!(s.all_states(), "failed waiting done scheduled ready");
    s
}

#[test]
fn queues() {
    let lines = ["queue list", "queue lanes orders", "queue show orders", "status"];
    assert_filtered("tables-queues", &transcript(&with_messages_in_each_state(), 0, &lines));
}

#[test]
fn messages() {
    let lines = [
        "message list",
        "message list --limit 2",
        "message list --state failed --columns id,key,error",
        "message list -o csv --columns id,state,payload",
        "message count",
        "message show 1",
        "message show 4",
        "logs 1",
    ];
    assert_filtered("tables-messages", &transcript(&with_messages_in_each_state(), 0, &lines));
}

#[test]
fn why() {
    let lines = ["why 1", "why 2", "why 3", "why 4", "why 5", "queue stop exports --yes", "why 5"];
    assert_filtered("tables-why", &transcript(&with_messages_in_each_state(), 0, &lines));
}

#[test]
fn an_empty_file() {
    let lines = ["init", "queue list", "message list", "worker list", "status"];
    assert_filtered("tables-empty", &transcript(&Sandbox::new(), 0, &lines));
}

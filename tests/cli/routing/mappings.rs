//! Mappings, work units, types, and which of them comes first.

use serde_json::{Value, json};

use crate::{basics::kit::*, support::Sandbox};

/// Adds a mapping for each set of initials, the last first. Then a message with every field must
/// go to each in turn, as the better ones are deleted.
fn assert_precedence(tries: &[&str], extra: &str, message: &str) {
    let s = with_queue("");
    let flag = |initial| match initial {
        'u' => "--actor ops ",
        'd' => "--data-area eu ",
        'c' => "--class report ",
        'a' => "--action print ",
        _ => "--process close ",
    };
    for initials in tries.iter().rev() {
        s.ok(&format!("mapping add -q q {extra} {}", initials.chars().map(flag).collect::<String>()));
    }
    assert_eq!(column(&s.json("mapping list"), "try"), (1..=tries.len()).collect::<Value>());
    for (number, id) in (1..).zip((1..=tries.len()).rev()) {
        let routed = s.json(&format!("mapping test {message}"));
        assert_fields(&routed, json!({"queue": "q", "mapping": id, "try": number}));
        assert_eq!(routed["lost"].as_array().unwrap().len(), id - 1);
        s.ok(&format!("mapping delete {id}"));
    }
    assert_fields(&s.json(&format!("mapping test {message}")), json!({"mapping": null, "try": null}));
}

#[test]
fn the_eleven_tries_win_in_their_order_in_any_letter_case() {
    let tries = ["udca", "udc", "ud", "uca", "uc", "u", "dca", "dc", "d", "ca", "c"];
    assert_precedence(&tries, "", "--actor OPS --data-area EU --class Report --action Print");
}

#[test]
fn the_seven_tries_of_work_units_win_in_their_order() {
    let tries = ["udp", "ud", "up", "u", "dp", "d", "p"];
    assert_precedence(&tries, "--work-unit", "--actor ops --data-area EU --process Close");
}

#[test]
fn extra_fields_win_inside_a_try_and_lose_to_a_lower_one() {
    let (s, task) = (with_queue(""), "--class BatchTask --action Run");
    for more in ["--field1 A --field2 B", "", "--field1 A"] {
        s.ok(&format!("mapping add -q q {task} {more}"));
    }
    s.ok("mapping add -q q --data-area EU");
    let winner = |more: &str| s.json(&format!("mapping test {task} {more}"))["mapping"].take();
    let fields = ["--field1 a --field2 b", "--field1 X", "--field1 A --field2 X", "--field1 A --data-area EU"];
    assert_eq!(fields.map(winner), [1, 2, 3, 4]);
    assert_eq!(s.ok("mapping list -o ids").stdout, "4\n1\n3\n2\n");
}

#[test]
fn an_impossible_mapping_is_refused_with_its_rule() {
    let s = with_queue("");
    s.ok("mapping add -q q --class Größe");
    for (code, line, rule) in [
        (2, "-q q", "field"),
        (2, "-q q --action A", "class"),
        (2, "-q q --class C --field1 F", "action"),
        (2, "-q q --class C --action A --field2 F", "field1"),
        (2, "-q q --process P --class C", "work"),
        (2, "-q q --class C --integration crm", "integration"),
        (2, "-q default --class C", "default"),
        (2, "-q qlane.notices --class C", "qlane.notices"),
        (3, "-q absent --class C", "absent"),
        (4, "-q q --class GRÖßE", "mapping 1"),
    ] {
        s.exits(code, &format!("mapping add {line}")).stderr_has(rule);
    }
    assert_eq!(s.id("mapping add -q q --class größe --if-not-exists"), 1);
    assert_eq!(s.ok("mapping list -o ids").stdout, "1\n");
}

#[test]
fn set_moves_a_mapping_and_refuses_a_clash() {
    let s = with_queue("");
    s.ok("mapping add -q q --class A --action X --priority low");
    s.ok("mapping add -q q --class B");
    s.ok("mapping set 1 --unset action,priority");
    s.exits(4, "mapping set 1 --class b");
    assert_fields(&s.json("mapping test --class A"), json!({"mapping": 1, "try": 11, "priority": "normal"}));
    s.exits(3, "mapping delete 1 9");
    s.ok("mapping delete 2");
    assert_eq!(s.id("mapping add -q q --class C"), 3);
    assert_eq!(s.json("mapping show 1")["class"], "A");
}

#[test]
fn priority_is_the_messages_own_or_else_the_mappings() {
    let s = with_queue("");
    s.ok("mapping add -q q --class C --priority high");
    for options in ["--class C", "--class C --priority low", "--class other", "--class C -q q"] {
        s.ok(&format!("enqueue {options} x"));
    }
    let messages = s.json("message list");
    assert_eq!(column(&messages, "priority"), json!(["high", "low", "normal", "normal"]));
    assert_eq!(column(&messages, "queue"), json!(["q", "q", "default", "q"]));
    s.ok("message show 1").stdout_has("mapping 1 (try 11)");
}

#[test]
fn work_units_and_other_messages_keep_to_their_own_mappings() {
    let s = with_queue("");
    s.ok("mapping add -q q --actor ops");
    s.ok("mapping add -q work-units --work-unit --data-area EU --priority critical");
    let routed = |fields: &str| s.json(&format!("mapping test {fields}"));
    assert_fields(&routed("--actor ops --process P"), json!({"queue": "work-units", "mapping": null}));
    assert_fields(&routed("--data-area EU"), json!({"queue": "default", "mapping": null}));
    s.ok("enqueue --data-area EU --process P x");
    assert_fields(&s.message_json(1), json!({"queue": "work-units", "priority": "critical"}));
}

#[test]
fn a_named_queue_beats_a_group_a_type_and_a_mapping_in_that_order() {
    let s = with_queue("");
    for line in ["queue add typed --types t", "queue add mapped", "mapping add -q mapped --class C"] {
        s.ok(line);
    }
    let options = ["-q q", "--integration crm", "--type t", "--class C"];
    for (first, queue) in ["q", "crm-EO_DefaultIG", "typed", "mapped", "default"].into_iter().enumerate() {
        assert_eq!(s.json(&format!("enqueue {} x", options[first..].join(" ")))["queue"], queue);
    }
}

#[test]
fn commands_and_envelopes_are_routed_too() {
    let s = with_queue("--commands");
    s.ok("queue add data");
    s.ok("mapping add -q q --class Build");
    s.ok("mapping add -q data --data-area EU");
    assert_eq!(s.json("submit --class build -- true")["queue"], "q");
    let receipts = s.piped(0, "enqueue --json --envelope --from -", r#"{"data_area": "EU", "payload": 1}"#);
    assert_eq!(receipts.stdout.parse::<Value>().unwrap()[0]["queue"], "data");
}

#[test]
fn a_type_belongs_to_one_queue() {
    let s = with_queue("--types a,b");
    s.exits(4, "queue add other --types c,b").stderr_has("'b'");
    s.exits(2, "queue add other --types c,c");
    s.ok("queue set q --types a");
    s.ok("queue add other --types c,b");
    s.ok("queue delete q");
    assert_eq!(
        ["a", "b"].map(|kind| s.json(&format!("enqueue --type {kind} x"))["queue"].take()),
        ["default", "other"]
    );
}

#[test]
fn testing_a_route_changes_nothing() {
    let s = Sandbox::new();
    s.ok("init");
    s.ok("mapping test --integration crm --type t").stdout_has("crm-EO_DefaultIG");
    assert_eq!(s.json("queue list"), json!([]));
}

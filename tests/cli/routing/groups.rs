//! Integration groups and the queues that they own.

use serde_json::json;

use crate::{
    basics::kit::*,
    support::{RECORD, Sandbox, quote},
};

fn parties(settings: &str) -> Sandbox {
    let s = Sandbox::new();
    s.ok(&format!("group add Parties --integration crm --types account,contact --exec {} {settings}", quote(RECORD)));
    s
}

fn package(s: &Sandbox, rows: &str) -> String {
    let table = format!("type,payload\n{}", rows.replace(' ', "\n"));
    s.piped(0, "enqueue --integration crm --envelope --format csv --from -", table).stdout.replace('\n', " ")
}

#[test]
fn a_groups_queue_appears_on_first_use_and_follows_the_group() {
    let s = parties("--max-threads 3");
    assert_eq!(s.json("queue list"), json!([]));
    assert_eq!(s.json("enqueue --integration crm --type contact x")["queue"], "crm-EO_Parties");
    s.ok("queue set crm-EO_Parties --keep 1h");
    s.ok("group set Parties --max-attempts 2");
    s.ok("group set Parties --max-attempts 2").stderr_has("already");
    let expected = json!({"order": "none", "max_threads": 3, "max_attempts": 2, "keep_seconds": 3600, "types": []});
    assert_fields(&s.json("queue show crm-EO_Parties"), expected);
    s.exits(4, "queue set crm-EO_Parties --order strict").stderr_has("group");
}

#[test]
fn an_ordered_group_stores_each_package_by_sequence() {
    let s = parties("--order EOIO");
    assert_eq!(package(&s, "contact,c1 account,a1 contact,c2 account,a2"), "3 1 4 2 ");
    package(&s, "contact,c3 account,a3");
    s.drain(0);
    assert_eq!(s.handled(), "a1 a2 c1 c2 a3 c3");
    assert_fields(&s.message_json(3), json!({"queue": "crm-EOIO_Parties", "package": 1, "row": 1}));
}

#[test]
fn an_unordered_group_keeps_the_files_order() {
    assert_eq!(package(&parties(""), "contact,c1 account,a1"), "1 2 ");
}

#[test]
fn other_types_go_to_the_default_group_which_can_be_set() {
    let s = parties("");
    s.ok("group set DefaultIG --integration crm --max-threads 2");
    for (integration, kind) in [("crm", "--type order"), ("crm", ""), ("erp", "--type account")] {
        let receipt = s.json(&format!("enqueue --integration {integration} {kind} x"));
        assert_eq!(receipt["queue"], format!("{integration}-EO_DefaultIG"));
    }
    assert_eq!(column(&s.json("queue list"), "max_threads"), json!([2, 1]));
    s.exits(2, "group show DefaultIG").stderr_has("--integration");
    s.exits(4, "group delete DefaultIG --integration crm");
}

#[test]
fn a_bad_group_is_refused_and_changes_nothing() {
    let s = parties("");
    s.exits(4, "group add Other --integration crm --types order,contact").stderr_has("contact");
    s.exits(4, "group add Parties --integration crm --types order");
    s.exits(2, "group add Other --integration crm");
    s.exits(2, "group add Other --integration crm --types order --order key");
    s.exits(2, "group add Other --integration 'c r m' --types order");
    s.exits(3, "group show Partys").stderr_has("Parties");
    assert_eq!(s.json("mapping test --integration crm --type order")["queue"], "crm-EO_DefaultIG");
    s.ok("group add Parties --integration erp --types contact");
}

#[test]
fn a_group_with_work_keeps_its_order_and_stays() {
    let s = parties("");
    package(&s, "account,a1");
    s.exits(4, "group set Parties --order EOIO");
    s.exits(4, "group delete Parties");
    s.drain(0);
    s.ok("group set Parties --order eoio");
    package(&s, "account,a2");
    s.drain(0);
    s.ok("group delete Parties");
    package(&s, "account,a3");
    let queues = json!(["crm-EO_Parties", "crm-EOIO_Parties", "crm-EO_DefaultIG"]);
    assert_eq!(column(&s.json("message list"), "queue"), queues);
}

#[test]
fn a_group_never_takes_over_someone_elses_queue() {
    let s = parties("");
    s.ok("queue add crm-EO_Parties");
    s.exits(4, "enqueue --integration crm --type account x").stderr_has("crm-EO_Parties");
}

#[test]
fn a_groups_queue_is_stopped_before_its_first_message() {
    let s = parties("");
    s.ok("queue stop crm-EO_Parties --dry-run");
    assert_eq!(s.json("queue list"), json!([]));
    s.exits(3, "queue stop crm-EOIO_Parties");
    s.ok("queue stop crm-EO_Parties crm-EO_DefaultIG");
    s.ok("enqueue --integration crm --type contact x");
    s.drain(0);
    assert_eq!(s.handled(), "");
    s.ok("queue start crm-EO_Parties");
    s.drain(0);
    assert_eq!(s.handled(), "x");
}

#[test]
fn a_queue_that_differs_from_its_group_says_so() {
    let s = parties("--max-threads 3");
    s.ok("queue set crm-EO_Parties --max-threads 2").stderr_has("differs from its group in max-threads");
    assert_eq!(s.json("group show Parties")["queue_differs_in"], json!(["max-threads"]));
    assert!(!s.ok("queue set crm-EO_Parties --max-threads 3").stderr.contains("differs"));
    assert_eq!(s.json("group show Parties")["queue_differs_in"], json!([]));
}

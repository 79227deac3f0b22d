use serde_json::json;

use super::two_queues;
use crate::{basics::kit::*, support::quote};

#[test]
fn a_merge_waits_for_every_member_in_every_queue() {
    let s = two_queues("");
    let members = "{\"queue\": \"q\", \"payload\": \"a\"}\n{\"queue\": \"r\", \"payload\": \"bad\"}\n";
    assert_eq!(s.piped(0, "enqueue --envelope --from - --print-package", members).stdout, "1\n");
    s.ok(&format!("queue add m --exec {}", quote("echo merge $QLANE_AFTER_PACKAGE >> out")));
    s.ok("enqueue -q m x --after-package 1");
    s.drain(5);
    assert_fields(&s.json("why 3"), json!({"reason": "after", "blocked_by": 2}));
    s.ok("message tree 3").stdout_has("└─ package 1: 1 failed, 1 done");
    s.exits(5, "wait --package 1");
    s.write("fixed", "");
    s.ok("retry 2");
    s.drain(0);
    assert_eq!(s.lines("out").last().unwrap(), "merge 1");
    s.ok("wait --package 1");
}

#[test]
fn an_empty_file_is_package_0_which_is_always_done() {
    let s = two_queues("");
    assert_eq!(s.piped(0, "enqueue -q q --from - --print-package", "").stdout, "0\n");
    s.ok("wait --package 0");
    s.exits(3, "wait --package 7");
    s.ok("enqueue -q q merge --after-package 0");
    assert_eq!(s.all_states(), "ready");
}

#[test]
fn a_package_that_others_wait_for_must_be_whole() {
    let s = two_queues("");
    s.piped(2, "enqueue -q q --from - --print-package --dedup-by n", "{\"n\": 1}\n");
    s.piped(2, "enqueue -q q --from - --print-package --envelope", "{\"payload\": 1, \"dedup\": \"d\"}\n");
    s.exits(2, "enqueue -q q x --print-package");
    s.piped(2, "enqueue -q q --from - --envelope", "{\"payload\": 1}\n{\"payload\": 2, \"after_package\": 1}\n");
    let rows = s.piped(0, "enqueue -q q --from - --dedup-by n --json", "{\"n\": 1}\n{\"n\": 1}\n");
    assert_eq!(column(&serde_json::from_str(&rows.stdout).unwrap(), "package"), json!([1, null]));
}

#[test]
fn a_package_is_kept_for_its_dependent_and_a_lost_member_cancels_that() {
    let s = two_queues("--keep 0");
    s.piped(0, "enqueue -q q --from -", "a\nbad\n");
    s.ok("enqueue -q r merge --after-package 1");
    s.ok("enqueue -q r clean --after-package 1 --always --delay 1h");
    s.drain(5);
    assert_eq!(s.all_states(), "done failed waiting scheduled");
    s.ok("message cancel 2").stderr_has("Also cancelled 1 dependent: message 3.");
    s.exits(4, "enqueue -q r late --after-package 1");
}

#[test]
fn many_dependents_from_one_file_are_one_line_of_the_tree() {
    let s = two_queues("");
    s.ok("enqueue -q q first");
    s.piped(0, "enqueue -q r --from - --after 1", "a\nb\nc\n");
    s.ok("message tree 1").stdout_has("└─ package 2: 3 waiting");
    s.drain(0);
    assert_eq!(s.handled(), "first a b c");
}

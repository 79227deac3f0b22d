//! A package that has lost a member is not done, and a requeued merge waits for all of its package.

use serde_json::json;

use crate::{
    basics::kit::*,
    support::{RECORD, Sandbox, until},
};

/// Package 1 in `q`, and a merge in `merge` that lists the results of the package that it waited for.
fn with_a_merge(members: usize) -> Sandbox {
    let s = with_handler("cat", "");
    s.ok("queue add merge --exec 'qlane message list --package $QLANE_AFTER_PACKAGE --state done -o ids'");
    s.piped(0, "enqueue -q q --from -", "x\n".repeat(members));
    s.ok("enqueue -q merge m --after-package 1");
    s
}

#[test]
fn a_member_that_was_pruned_or_deleted_is_not_forgotten() {
    for removal in ["prune", "delete", "queue"] {
        let s = with_handler(RECORD, "");
        s.ok("queue add other --pull --keep 0");
        let records = "{\"queue\":\"q\",\"payload\":1}\n{\"queue\":\"other\",\"payload\":2}\n";
        let package = s.piped(0, "enqueue --envelope --from - --print-package", records).stdout;
        let lost = s.id("message list -q other -o ids");
        match removal {
            "prune" => drop((s.ok(&format!("cancel {lost}")), s.ok("db compact"))),
            "delete" => drop(s.ok(&format!("message delete {lost} --yes"))),
            _ => drop(s.ok("queue delete other --force --yes")),
        }
        s.drain(0);
        until("only the other member is left", || s.all_states() == "done");
        s.exits(4, &format!("enqueue -q q m --after-package {package}")).stderr_has("removed without being done");
        s.exits(5, &format!("wait --package {package}")).stderr_has(&format!("message {lost}"));
        s.ok(&format!("enqueue -q q m --always --after-package {package}"));

        s.drain(0);
        s.ok("message delete -q q --yes");
        assert_eq!(s.sql("SELECT count(*) FROM documents WHERE kind = 'incomplete-package'"), "0", "{removal}");
    }
}

#[test]
fn the_copies_of_a_whole_package_are_a_package_that_the_copy_of_its_merge_waits_for() {
    let s = with_a_merge(2);
    s.drain(0);
    let copies = s.ok("message requeue --state done --yes -o ids").stdout;
    let copies: Vec<i64> = copies.lines().map(|id| id.parse().unwrap()).collect();
    assert_fields(&s.message_json(copies[2]), json!({"state": "waiting", "after_package": copies[0]}));
    s.drain(0);
    assert_eq!(s.message_json(copies[2])["result"], format!("{}\n{}\n", copies[0], copies[1]));
    s.ok("db check");
}

#[test]
fn a_package_that_is_larger_than_a_batch_is_copied_whole() {
    let s = with_a_merge(2500);
    s.ok("message requeue --state pending --force --yes");
    let merge = s.json("message list -q merge --state waiting")[0].take();
    assert_eq!(s.id(&format!("message count --package {} --state ready", merge["after_package"])), 2500);
    s.ok("db check");
}

#[test]
fn a_merge_is_not_requeued_with_or_after_a_part_of_its_package() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.piped(0, "enqueue -q q --from -", "a\nbad\nc\n");
    let merge = s.id("enqueue -q q merge --after-package 1");
    s.drain(5);
    s.exits(4, &format!("message requeue 2 {merge} --force")).stderr_has("`qlane retry 2`");
    assert_eq!(s.all_states(), "done failed done waiting");

    let copy = s.id("message requeue 2 --force -o ids");
    s.exits(4, &format!("message requeue {merge}")).stderr_has("the whole package");
    s.ok(&format!("cancel {copy}"));
    s.ok(&format!("message requeue 1 2 3 {merge}"));
    s.write("fixed", "");
    s.drain(0);
    assert_eq!(s.lines("out")[3..], ["a", "bad", "c", "merge"]);
}

#[test]
fn a_merge_is_requeued_alone_while_its_package_is_whole() {
    let s = with_a_merge(2);
    s.drain(0);
    let copy = s.id("message requeue -q merge --state done --yes -o ids");
    s.drain(0);
    assert_eq!(s.message_json(copy)["result"], "1\n2\n");
    s.ok("message delete 1 --yes");
    s.exits(4, &format!("message requeue {copy}")).stderr_has("members are gone");
}

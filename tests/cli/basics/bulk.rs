//! Retrying, cancelling, deleting and requeueing more messages than fit into one transaction.

use super::kit::*;
use crate::support::Sandbox;

const COUNT: i64 = 2500;

/// One lane of `COUNT` messages in the pull queue `q`, behind a failed first one.
fn held_lane(settings: &str) -> Sandbox {
    let s = with_queue(&format!("--pull {settings}"));
    let payloads: String = (1..=COUNT).map(|n| format!("{n}\n")).collect();
    let key = if settings.contains("--order none") { "" } else { "--key k" };
    s.piped(0, &format!("enqueue -q q {key} --from -"), payloads);
    let receipt = s.ok("message take -q q -o ids").stdout;
    s.ok(&format!("message fail {} --no-retry", receipt.trim()));
    s
}

/// Runs a command whose batch with this message in it fails. Returns the command that it suggests for the rest.
fn cut_short_at(s: &Sandbox, id: i64, line: &str) -> String {
    let (refusal, table) = if s.is_on_file() {
        (format!("WHEN old.id = {id} BEGIN SELECT RAISE(ABORT, 'no'); END"), "")
    } else {
        s.sql("CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'no'; END $$");
        (format!("FOR EACH ROW WHEN (old.id = {id}) EXECUTE FUNCTION refuse()"), "ON slots")
    };
    s.sql(&format!(
        "CREATE TRIGGER no_move BEFORE UPDATE ON slots {refusal}; CREATE TRIGGER no_delete BEFORE DELETE ON slots {refusal}"
    ));
    let stderr = s.exits(1, line).stderr;
    s.sql(&format!("DROP TRIGGER no_move {table}; DROP TRIGGER no_delete {table}"));
    let (_, rest) = stderr.split_once("do the rest with `qlane ").expect(&stderr);
    rest.split('`').next().unwrap().to_owned()
}

fn count(s: &Sandbox, filter: &str) -> i64 {
    s.id(&format!("message count {filter}"))
}

#[test]
fn cancel_and_delete_release_nothing_early_and_spare_what_came_later() {
    for verb in ["cancel", "delete"] {
        let s = held_lane("");
        let rest = cut_short_at(&s, 700, &format!("message {verb} -q q --yes"));
        assert!((1..COUNT).contains(&count(&s, "--state unfinished")), "some batches have been committed");
        s.exits(6, "message take -q q");
        let later = s.id("enqueue -q q --key k later");
        s.ok(&rest);
        assert_eq!(s.ok("message list --state unfinished -o ids").stdout, format!("{later}\n"));
        s.ok("db check");
    }
}

#[test]
fn a_requeue_that_is_cut_short_starts_nothing_and_copies_each_message_once_in_order() {
    for (settings, filter) in [("", ""), ("", "--state failed,waiting"), ("--order none --on-error pause", "")] {
        let s = held_lane(settings);
        let rest = cut_short_at(&s, 2400, &format!("message requeue -q q {filter}"));
        s.exits(6, "message take -q q");
        let next = count(&s, "--state cancelled") + 1;
        s.ok(&format!("why {next}")).stdout_has("requeue");
        s.ok(&rest);
        let copies = column(&s.json("message list --state unfinished"), "payload");
        assert_eq!(copies, (1..=COUNT).map(|n| n.to_string()).collect::<serde_json::Value>(), "{settings} {filter}");
        s.ok("message take -q q");
        s.ok("db check");
    }
}

#[test]
fn a_worker_releases_what_an_abandoned_requeue_held_back() {
    for settings in ["", "--order none --on-error pause"] {
        let s = held_lane(settings);
        cut_short_at(&s, 2400, "message requeue -q q");
        // Each message of a lane takes a commit, so the copies would only make this slow.
        s.ok(&format!("message delete -q q --min-id {} --yes", COUNT + 1));
        let left = count(&s, "--state unfinished");
        assert!((100..COUNT).contains(&left));
        s.ok("queue set q --to-queue default");
        s.ok("run-workers -q q --drain --quiet");
        assert_eq!((count(&s, "-q q --state unfinished"), count(&s, "-q default")), (0, left), "{settings}");
        s.ok("db check");
    }
}

#[test]
fn every_refusal_comes_before_the_first_batch() {
    let s = held_lane("");
    s.exits(4, &format!("message requeue -q q --max-id {}", COUNT - 1)).stderr_has("would overtake");
    s.ok("queue add keyed --pull --partition-by id");
    s.ok("enqueue -q q 'no key'");
    s.exits(2, "message requeue -q q --to keyed").stderr_has(&format!("message {}", COUNT + 1));
    let ids: Vec<_> = (1..=COUNT + 2).map(|id| id.to_string()).collect();
    s.exits(3, &format!("message cancel {}", ids.join(" ")));
    assert_eq!(count(&s, "--state unfinished"), COUNT + 1);
}

#[test]
fn a_dry_run_forecasts_what_many_batches_then_do() {
    let s = held_lane("");
    let line = "message cancel -q q --max-id 2000 --yes";
    let forecast = s.json(&format!("{line} --dry-run"));
    let done = s.json(line);
    assert_fields(&done, serde_json::json!({"count": 2000, "released": 500, "ids": forecast["ids"]}));
    assert_eq!(forecast["released"], 500);
}

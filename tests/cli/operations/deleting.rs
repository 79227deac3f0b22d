//! Deleting a definition takes `--yes` if messages go with it.

use crate::support::Sandbox;

/// A queue, a group's queue and a subscriber's, each with one finished message.
fn with_finished_messages() -> Sandbox {
    let s = Sandbox::new();
    s.sqlite("app.db").execute_batch("CREATE TABLE t (id INTEGER PRIMARY KEY)").unwrap();
    for line in [
        "queue add q --exec true",
        "group add G --integration crm --types x --exec true",
        "source add app app.db",
        "object add o --source app --table t",
        "profile add p --object o",
        "subscriber add sub --profile p --exec true",
        "enqueue -q q one",
        "enqueue --integration crm --type x one",
    ] {
        s.ok(line);
    }
    s.sqlite("app.db").execute_batch("INSERT INTO t VALUES (1)").unwrap();
    s.drain(0);
    s
}

#[test]
fn a_delete_needs_yes_only_if_messages_go_too() {
    let s = with_finished_messages();
    s.ok("queue add empty");
    s.ok("subscriber add idle --profile p --exec true");
    s.ok("service add spare --kind publisher");
    for line in ["queue delete empty", "subscriber delete idle", "service delete spare", "group delete G"] {
        s.ok(line);
    }
    s.ok("service add busy --kind publisher --object o");
    s.ok("service stop busy");
    s.sqlite("app.db").execute_batch("INSERT INTO t VALUES (2)").unwrap();
    s.command("run-workers --drain").output().unwrap();
    s.exits(4, "service delete busy").stderr_has("`qlane service delete busy --force`");
    for line in ["queue delete q", "queue delete crm-EO_G", "subscriber delete sub", "service delete busy --force"] {
        s.exits(2, line).stderr_has("with 1 message").stderr_has("--yes");
        s.ok(&format!("{line} --yes"));
    }
}

#[test]
fn pruning_needs_yes_only_if_messages_go_too() {
    let s = with_finished_messages();
    let all = s.ok("export").stdout;
    s.write("all.toml", &all);
    s.ok("queue add empty");
    s.ok("apply all.toml --prune").stdout_has("delete queue empty");
    for heading in ["[[queue]]", "[[group]]", "[[subscriber]]"] {
        let rest: Vec<_> = all.split("\n\n").filter(|section| !section.starts_with(heading)).collect();
        s.write("less.toml", rest.join("\n\n"));
        s.ok("apply less.toml --prune --dry-run").stderr_has("deleting 1 message");
        s.exits(2, "apply less.toml --prune").stderr_has("with 1 message").stderr_has("--yes");
        assert_eq!(s.ok("export").stdout, all);
    }
    s.ok("apply less.toml --prune --yes").stdout_has("delete subscriber sub");
}

/// On PostgreSQL, the second write begins by asking for the counts that the trial read.
#[test]
fn many_queues_are_pruned_after_a_trial() {
    let Some(s) = Sandbox::on_postgres() else { return };
    s.write("all.toml", (0..12).map(|n| format!("[[queue]]\nname = 'q{n}'\n")).collect::<Vec<_>>().concat());
    s.ok("apply all.toml");
    s.write("nothing.toml", "");
    s.ok("apply nothing.toml --prune").stderr_has("12 changes");
}

#[test]
fn pruning_names_the_command_that_deletes_unfinished_messages() {
    let s = with_finished_messages();
    s.ok("enqueue -q subscriber.sub late");
    s.write("nothing.toml", "");
    s.exits(4, "apply nothing.toml --prune --yes").stderr_has("`qlane subscriber delete sub --force`");
}

#[test]
fn a_large_queue_is_deleted_in_batches_and_takes_its_dependents_with_it() {
    let s = Sandbox::new();
    s.ok("queue add q --partition-by k");
    s.ok("queue add other");
    s.write("in.jsonl", (0..7000).map(|n| format!("{{\"k\":{}}}\n", n % 7)).collect::<String>());
    let package = s.id("enqueue -q q --from in.jsonl --print-package");
    s.ok(&format!("enqueue -q other --after-package {package} x"));
    s.ok(&format!("enqueue -q other --after {package} x"));
    s.exits(4, "queue delete q --yes");
    assert_eq!(s.id("message count -q q"), 7000);
    s.ok("queue delete q --force --yes");
    assert_eq!((s.id("message count"), s.id("message count --state cancelled")), (2, 2));
    s.ok("db check");
}

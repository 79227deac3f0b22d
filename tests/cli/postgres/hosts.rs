//! Several hosts on one store. Each is a process with a `QLANE_HOST` of its own.

use std::process::Command;

use crate::{
    basics::whole_output::{FOUR_RUNS, KEEP_NOTHING, numbers, print_late},
    support::{Finished, RECORD, Sandbox, expect, quote, until},
};

fn on(sandbox: &Sandbox, host: &str, line: &str) -> Command {
    let mut command = sandbox.command(line);
    command.env("QLANE_HOST", host);
    command
}

#[track_caller]
fn run_on(sandbox: &Sandbox, host: &str, code: i32, line: &str) -> Finished {
    expect(code, &mut on(sandbox, host, line), b"")
}

fn host_of(sandbox: &Sandbox, noun: &str, name: &str) -> String {
    sandbox.json(&format!("{noun} show {name}"))["host"].as_str().unwrap().to_owned()
}

fn start() -> Option<Sandbox> {
    Some(Sandbox::on_postgres()?.initialised())
}

#[test]
fn a_command_runs_only_on_the_host_that_it_came_from() {
    let Some(sandbox) = start() else { return };
    run_on(&sandbox, "one", 0, "submit -- sh -c 'echo $QLANE_HOST >> out'");
    run_on(&sandbox, "one", 0, "schedule add first --every 1h -- true");
    for line in ["submit -- true", "schedule add tick --every 1h -- true"] {
        run_on(&sandbox, "two", 4, line).stderr_has("on one").stderr_has("--commands").stderr_has("--host any");
    }
    run_on(&sandbox, "two", 0, "submit -q jobs -- sh -c 'echo $QLANE_HOST >> out'");
    run_on(&sandbox, "two", 0, "run-workers --drain");
    assert!(sandbox.lines("out").is_empty());
    run_on(&sandbox, "two", 0, "why 1").stdout_has("`qlane run-workers` on one");

    run_on(&sandbox, "ONE", 0, "run-workers --drain");
    sandbox.ok("queue set jobs --host any");
    run_on(&sandbox, "three", 0, "submit -- sh -c 'echo $QLANE_HOST >> out'");
    run_on(&sandbox, "two", 0, "run-workers --drain");
    assert_eq!(sandbox.lines("out"), ["ONE", "ONE", "two"]);
}

#[test]
fn only_what_uses_a_hosts_files_starts_bound_and_apply_keeps_that() {
    let Some(sandbox) = start() else { return };
    let file = "[[queue]]\nname = 'files'\nto-dir = 'out'\n[[queue]]\nname = 'plain'\nexec = 'true'\n";
    sandbox.write("all.toml", file);
    run_on(&sandbox, "one", 0, "apply all.toml");
    run_on(&sandbox, "one", 0, "submit -- true");
    assert_eq!(["files", "plain"].map(|name| host_of(&sandbox, "queue", name)), ["one", "any"]);

    sandbox.ok("queue set plain --host three");
    sandbox.write("all.toml", format!("{file}max-threads = 2\n"));
    run_on(&sandbox, "two", 0, "apply all.toml --prune --yes");
    assert_eq!(["files", "plain", "jobs"].map(|name| host_of(&sandbox, "queue", name)), ["one", "three", "one"]);
}

#[test]
fn a_restore_binds_what_uses_files_to_its_own_host_and_keeps_a_chosen_one() {
    let Some(sandbox) = Sandbox::on_postgres() else { return };
    sandbox.sqlite("shop.db").execute_batch("CREATE TABLE item (id INTEGER PRIMARY KEY)").unwrap();
    for line in [
        "init",
        "submit -- sh -c 'echo $QLANE_HOST >> out'",
        "queue add files --to-dir files",
        "queue add chosen --commands --host three",
        "queue add plain --exec true",
        "source add shop shop.db",
        "object add item --source shop --table item",
    ] {
        sandbox.ok(&format!("--db q.db {line}"));
    }
    run_on(&sandbox, "one", 0, "db restore q.db --force");
    let hosts = ["jobs", "files", "chosen", "plain"].map(|name| host_of(&sandbox, "queue", name));
    assert_eq!(hosts, ["one", "one", "three", "any"]);
    assert_eq!(host_of(&sandbox, "source", "shop"), "one");

    run_on(&sandbox, "one", 0, "source resync shop");
    run_on(&sandbox, "two", 0, "run-workers --drain -q jobs");
    assert!(sandbox.lines("out").is_empty());
    run_on(&sandbox, "one", 0, "run-workers --drain");
    assert_eq!(sandbox.lines("out"), ["one"]);
}

#[test]
fn a_file_store_ignores_the_binding() {
    let sandbox = Sandbox::on_file();
    sandbox.ok(&format!("queue add q --host elsewhere --exec {}", crate::support::quote(RECORD)));
    sandbox.ok("enqueue -q q x");
    sandbox.drain(0);
    assert_eq!(sandbox.lines("out"), ["x"]);
}

#[test]
fn a_host_that_lacks_the_directory_fails_no_message() {
    let Some(sandbox) = start() else { return };
    std::fs::create_dir(sandbox.path("app")).unwrap();
    sandbox.ok("queue add q --exec 'cat > out' --dir app");
    std::fs::remove_dir(sandbox.path("app")).unwrap();
    let id = sandbox.id("enqueue -q q x");

    let worker = sandbox.start(&mut on(&sandbox, "bare", "run-workers"));
    until("it warns", || worker.stderr().contains("leaves the queue to others"));
    assert_eq!(sandbox.json(&format!("message show {id}"))["attempts"], 0);
    std::fs::create_dir(sandbox.path("app")).unwrap();
    sandbox.ok(&format!("wait {id}"));
    assert_eq!(worker.stderr().matches("leaves the queue").count(), 1);
}

#[test]
fn output_is_followed_and_a_job_cancelled_from_another_host() {
    let Some(sandbox) = start() else { return };
    let script = "echo first; until [ -e go ]; do sleep 0.05; done; seq 200000";
    let id = run_on(&sandbox, "one", 0, &format!("submit -- sh -c '{script}'")).stdout;
    let _worker = sandbox.start(&mut on(&sandbox, "one", "run-workers"));
    let mut follower = sandbox.start(&mut on(&sandbox, "two", &format!("logs --follow {id}")));
    until("the first line arrives", || follower.stdout() == "first\n");
    sandbox.write("go", "");
    follower.exits(0);
    let expected: String = (1..=200_000).map(|number| format!("{number}\n")).collect();
    assert!(follower.stdout() == format!("first\n{expected}"), "{} bytes arrived", follower.stdout().len());

    let id = run_on(&sandbox, "one", 0, "submit -- sh -c 'touch started; sleep 600'").stdout;
    until("it starts", || sandbox.path("started").exists());
    run_on(&sandbox, "two", 0, &format!("cancel {id}"));
    until("it is cancelled", || sandbox.json(&format!("message show {id}"))["state"] == "cancelled");
}

#[test]
fn a_source_is_read_only_on_its_host() {
    let Some(sandbox) = start() else { return };
    for file in ["shop.db", "blog.db"] {
        sandbox.sqlite(file).execute_batch("CREATE TABLE item (id INTEGER PRIMARY KEY)").unwrap();
    }
    run_on(&sandbox, "one", 0, "source add shop shop.db");
    run_on(&sandbox, "two", 4, "object add item --source shop --table item").stderr_has("is on one");
    run_on(&sandbox, "one", 0, "object add item --source shop --table item");
    run_on(&sandbox, "one", 0, "profile add whole --object item");
    run_on(&sandbox, "two", 0, "subscriber add copy --profile whole --exec 'echo $QLANE_HOST >> out'");
    assert_eq!(host_of(&sandbox, "source", "shop"), "one");

    sandbox.sqlite("shop.db").execute_batch("INSERT INTO item VALUES (1)").unwrap();
    run_on(&sandbox, "two", 0, "run-workers --drain");
    assert!(sandbox.lines("out").is_empty());
    run_on(&sandbox, "one", 0, "run-workers --drain");
    assert_eq!(sandbox.lines("out"), ["one"]);

    run_on(&sandbox, "two", 0, "source add blog blog.db");
    run_on(&sandbox, "two", 4, "object add post --source blog --table item").stderr_has("a service of its own");
    run_on(&sandbox, "two", 0, "service add blog --kind event --source blog");
    run_on(&sandbox, "two", 0, "object add post --source blog --table item");
}

#[test]
fn print_on_another_host_gets_more_than_is_kept() {
    let Some(sandbox) = start() else { return };
    sandbox.ok("queue add q --exec 'echo first; until [ -e go ]; do sleep 0.05; done; seq 3000000'");
    let _worker = sandbox.start(&mut on(&sandbox, "one", "run-workers"));
    let mut waiter = sandbox.start(&mut on(&sandbox, "two", "enqueue -q q x --wait --print"));
    until("the first line arrives", || waiter.stdout() == "first\n");
    sandbox.write("go", "");
    waiter.exits(0);
    let expected = format!("first\n{}", crate::basics::whole_output::numbers(3_000_000));
    assert!(waiter.stdout() == expected, "{} bytes arrived", waiter.stdout().len());
}

#[test]
fn a_slow_reader_on_another_host_gets_every_run_whatever_the_queue_keeps() {
    let Some(sandbox) = start() else { return };
    sandbox.ok(&format!("queue add q --exec {} {KEEP_NOTHING}", quote(FOUR_RUNS)));
    std::fs::create_dir(sandbox.path("far")).unwrap();
    let mut waiter = on(&sandbox, "far", "enqueue -q q '100000 2 3 4' --wait --print");
    waiter.env("TMPDIR", sandbox.path("far"));
    let (code, printed) = print_late(&sandbox, waiter, || drop(sandbox.ok("db compact")));
    assert!(code == Some(0) && printed == [100_000, 2, 3, 4].map(numbers).concat(), "{code:?}");
    sandbox.ok("db compact");
    assert_eq!(sandbox.id("message count"), 0);
}

//! Locked sources, directories behind symbolic links, changes of mode, and an oversized file of definitions.

use std::{
    fs,
    os::unix::fs::{MetadataExt, symlink},
};

use crate::support::{Finished, Sandbox, expect};

fn with_source() -> Sandbox {
    let s = Sandbox::new();
    let schema = "CREATE TABLE orders (id INTEGER PRIMARY KEY, note); CREATE TABLE users (id INTEGER PRIMARY KEY)";
    s.sqlite("app.db").execute_batch(schema).unwrap();
    s.ok("source add app app.db");
    s.ok("object add order --source app --table orders");
    s.ok("queue add q --pull");
    s
}

#[test]
fn no_command_holds_the_write_lock_while_it_waits_for_a_source() {
    let s = with_source();
    s.ok("profile add old --object order");
    s.write("more.toml", "[[profile]]\nname = 'applied'\nobject = 'order'\n");
    let sources = ["app.db", "other.db"].map(|name| s.sqlite(name));
    for source in &sources {
        source.execute_batch("CREATE TABLE padding (a); BEGIN EXCLUSIVE").unwrap();
    }
    for line in [
        "object add user --source app --table users",
        "object set order --filter 'id > 0'",
        "profile add new --object order",
        "profile set old --field id",
        "source add other other.db",
        "source deactivate app orders",
        "source resync app",
        "apply more.toml",
    ] {
        let _waiting = s.spawn(line);
        for _ in 0..15 {
            s.ok("enqueue -q q x --lock-timeout 4s");
        }
    }
    let mut waiting = s.spawn("object add user --source app --table users");
    s.ok("enqueue -q q x --lock-timeout 4s");
    drop(sources);
    waiting.exits(0);
}

/// `current` leads to `r1`, and each release has a file `version`.
fn releases() -> Sandbox {
    let s = Sandbox::new();
    for release in ["r1", "r2"] {
        fs::create_dir(s.path(release)).unwrap();
        s.write(&format!("{release}/version"), release);
    }
    symlink("r1", s.path("current")).unwrap();
    s
}

fn in_current(s: &Sandbox, pwd: &str, line: &str) -> Finished {
    expect(0, s.command(line).current_dir(s.path("current")).env("PWD", s.path(pwd)), b"")
}

fn results_after_release(s: &Sandbox) -> Vec<String> {
    fs::remove_file(s.path("current")).unwrap();
    symlink("r2", s.path("current")).unwrap();
    s.drain(0);
    s.sql("SELECT result FROM v_messages ORDER BY id").lines().map(str::to_owned).collect()
}

#[test]
fn stored_directories_follow_a_symbolic_link() {
    let s = releases();
    s.write("r1/q.toml", "[[queue]]\nname = 'applied'\nexec = 'cat version'\n");
    for line in [
        "schedule add nightly --cron @daily -- cat version",
        "schedule run nightly",
        "submit -- cat version",
        "queue add added --exec 'cat version'",
        "enqueue -q added x",
        "apply q.toml",
        "enqueue -q applied x",
    ] {
        in_current(&s, "current", line);
    }
    assert_eq!(results_after_release(&s), ["r2"; 4]);
}

#[test]
fn a_pwd_that_does_not_name_this_directory_is_ignored() {
    let s = releases();
    s.ok("init");
    for pwd in ["r2", "missing", "r2/../current"] {
        in_current(&s, pwd, "submit -- cat version");
    }
    assert_eq!(results_after_release(&s), ["r1"; 3]);
}

#[test]
fn dir_says_where_a_command_runs() {
    let s = releases();
    s.ok("schedule add nightly --cron @daily --overlap queue --dir current -- cat version");
    s.ok("schedule run nightly");
    s.ok("schedule set nightly --dir r1");
    s.ok("schedule run nightly");
    s.ok("submit --dir current/ -- cat version");
    assert_eq!(results_after_release(&s), ["r2", "r1", "r2"]);
    s.ok("submit --dir later -- true").stderr_has("there is no directory");
    s.exits(2, "schedule add plain --every 1h -q jobs --dir r1").stderr_has("--dir is for a schedule that runs");
}

#[test]
fn another_name_for_the_same_source_keeps_its_triggers() {
    let s = with_source();
    let triggers = || -> i64 {
        let count = "SELECT count(*) FROM sqlite_schema WHERE type = 'trigger'";
        s.sqlite("app.db").query_row(count, [], |row| row.get(0)).unwrap()
    };
    let before = triggers();
    for link in ["a.db", "z.db"] {
        symlink("app.db", s.path(link)).unwrap();
        s.ok(&format!("source set app --path {link}"));
        assert_eq!(triggers(), before);
    }
}

#[test]
fn init_says_what_it_changed() {
    let s = Sandbox::on_file();
    s.ok("init");
    s.ok("init --mode 0640").stderr_has("Changed the mode of").stderr_has("from 0600 to 0640");
    assert!(!s.ok("init --mode 0640").stderr.contains("Changed"));
    s.exits(2, "init --group no-such-group").stderr_has("no such Unix group");
}

#[test]
fn init_shares_only_a_directory_that_holds_nothing_else() {
    let s = Sandbox::on_file();
    let group = rustix::process::getegid().as_raw();
    let mode = |name| s.path(name).metadata().unwrap().mode() & 0o7777;
    fs::create_dir(s.path("own")).unwrap();
    s.ok(&format!("--db own/q.db init --group {group}"));
    assert_eq!((mode("own/q.db"), mode("own") & 0o2070), (0o660, 0o2070));

    let before = mode("");
    s.ok(&format!("init --group {group}")).stderr_has("chmod g+rwxs");
    assert_eq!(mode(""), before);
    s.ok("db check").stderr_has("chmod g+rwxs");
}

#[test]
fn an_oversized_file_of_definitions_is_refused_unparsed() {
    let s = Sandbox::new();
    s.write("big.toml", format!("a = [{}]", "1,".repeat(2 << 20)));
    s.exits(2, "apply big.toml").stderr_has("over the limit of 4 MiB");
    s.write("dense.toml", format!("a = [{}]", "{a.b=1},".repeat(70_000)));
    s.exits(2, "apply dense.toml").stderr_has("over the limit of 250,000");
    assert!(!s.path("q.db").exists());
}

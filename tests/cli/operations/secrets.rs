//! Secrets in definitions: only `export --with-secrets` prints one.

use std::{collections::BTreeSet, ffi::OsStr, os::unix::ffi::OsStrExt};

use crate::{
    cluster::free_port,
    support::{Finished, Sandbox, expect},
};

/// Each secret has `hush` in it, and a number of its own.
fn with_secrets() -> Sandbox {
    let s = Sandbox::new().initialised();
    s.sqlite("app.db").execute_batch("CREATE TABLE t (id INTEGER PRIMARY KEY)").unwrap();
    let server = format!("http://127.0.0.1:{}", free_port());
    for line in [
        "queue add a-b --http URL/in --retry none --header 'Authorization:Bearer hush01' --header 'X-Empty:'",
        "queue add a_b --http URL/in --header 'Authorization: hush02' --header 'authorization: hush03'",
        "queue add twice --http URL/in?token=hush04 --header 'X-A: hush05' --header 'X-A: hush06'",
        "queue add chat --http URL/services/T0/B0/hush07hush07hush07hush07",
        "group add G --integration crm --types x --http URL/in --header 'X-Key: hush08'",
        "source add app app.db",
        "object add o --source app --table t",
        "profile add p --object o",
        "subscriber add sub --profile p --http URL/in --header 'X-Key: hush09'",
        "schedule add nightly --every 1h --env KEY=hush10 --env key=hush11 -- true",
        "queue watch a-b --webhook URL/hush12",
        "queue watch a-b --webhook URL/hush13",
        "service watch default-publisher --webhook URL/hush14",
        "alert add late -q a-b --oldest 5m --webhook URL/hush15",
    ] {
        discreet(s.ok(&line.replace("URL", &server)));
    }
    s
}

const SECRETS: usize = 15;

#[track_caller]
fn discreet(finished: Finished) -> Finished {
    assert!(!finished.to_string().contains("hush"), "{finished}");
    finished
}

fn variables(file: &str) -> Vec<String> {
    file.split("from-env = \"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

#[test]
fn export_names_each_secret_once_and_apply_keeps_the_stored_values() {
    let s = with_secrets();
    let whole = s.ok("export --with-secrets").stdout;
    assert!((1..=SECRETS).all(|number| whole.contains(&format!("hush{number:02}"))), "{whole}");
    let file = discreet(s.ok("export")).stderr_has("15 secrets").stdout_has("[\"PATH\", \"/").stdout.clone();
    let names: BTreeSet<_> = variables(&file).into_iter().collect();
    assert!(names.len() == SECRETS && names.iter().all(|name| name.starts_with("QLANE_SECRET_")), "{file}");
    s.write("all.toml", &file);
    let events = s.ok("events").stdout;
    s.ok("apply all.toml --prune").stderr_has("already so");
    assert_eq!((s.ok("export --with-secrets").stdout, s.ok("events").stdout), (whole, events));

    s.ok("queue watch a-b --webhook http://127.0.0.1:9/another");
    s.ok("queue add A_B --http http://127.0.0.1:9/ --header 'Authorization: another'");
    assert!(names.is_subset(&variables(&s.ok("export").stdout).into_iter().collect()));
}

#[test]
fn a_variable_replaces_the_stored_value_and_keeps_its_name() {
    let s = with_secrets();
    let file = s.ok("export").stdout;
    s.write("all.toml", &file);
    let new =
        || variables(&file).into_iter().zip(100..).map(|(name, n)| (name, format!("http://127.0.0.1:9/?key=hush{n}")));
    for line in ["apply all.toml --dry-run", "--json apply all.toml --dry-run", "apply all.toml"] {
        discreet(expect(0, s.command(line).envs(new()), b"")).stdout_has("Authorization: *** (changed)");
    }
    let whole = s.ok("export --with-secrets").stdout;
    assert!(whole.matches("hush").count() == SECRETS && new().all(|(_, value)| whole.contains(&value)), "{whole}");
    let sorted = |file: &str| BTreeSet::from_iter(variables(file));
    assert_eq!(sorted(&s.ok("export").stdout), sorted(&file));
    let empty = variables(&file).into_iter().map(|name| (name, ""));
    expect(0, s.command("apply all.toml --prune").envs(empty), b"").stderr_has("already so");
}

#[test]
fn another_store_needs_every_variable() {
    let s = with_secrets();
    let file = s.ok("export").stdout;
    s.write("all.toml", &file);
    let refusal = s.exits(2, "--db other.db apply all.toml");
    for name in variables(&file) {
        refusal.stderr_has(&name).stderr_has("--with-secrets");
    }
    assert!(!s.path("other.db").exists());
    let given = variables(&file).into_iter().zip(100..).map(|(name, n)| (name, format!("http://127.0.0.1:9/hush{n}")));
    discreet(expect(0, s.command("--db other.db apply all.toml").envs(given), b""));
    assert_eq!(s.ok("--db other.db export --with-secrets").stdout.matches("hush").count(), SECRETS);
}

#[test]
fn a_file_may_name_variables_of_its_own() {
    let s = Sandbox::new();
    let file = "[[queue]]\nname = 'q'\nhttp = 'http://127.0.0.1:9/'\nheader = ['X-A: 1', { X-B = { from-env = 'B' } }]\n\
        [[watch]]\nqueue = 'q'\nwebhook = { from-env = 'CHAT' }\n\
        [[schedule]]\nname = 's'\nevery = '1h'\ncommand = { args = ['true'], env = [['K', { from-env = 'RAW' }]] }\n";
    s.write("q.toml", file);
    let mut first = s.command("apply q.toml");
    first.env("B", "hush1").env("CHAT", "http://127.0.0.1:9/hush2").env("RAW", OsStr::from_bytes(b"\xff"));
    discreet(expect(0, &mut first, b""));
    discreet(expect(0, s.command("apply q.toml").env("CHAT", "http://127.0.0.1:9/hush3"), b""));
    let whole = s.ok("export --with-secrets");
    whole.stdout_has("X-B: hush1").stdout_has("hush3").stdout_has("[255]");
    assert!(!whole.stdout.contains("hush2"));

    discreet(expect(2, s.command("apply q.toml").env("CHAT", "chat.invalid/hush"), b"")).stderr_has("not an HTTP URL");
    expect(2, s.command("apply q.toml").env("B", OsStr::from_bytes(b"\xff")), b"").stderr_has("B is not UTF-8");
    for mistake in ["attr = { from-env = 'B' }", "header = { from_env = 'B' }", "header = { X = { env = 'B' } }"] {
        s.write("bad.toml", format!("[[queue]]\nname = 'q'\nhttp = 'http://127.0.0.1:9/'\n{mistake}"));
        s.exits(2, "apply bad.toml").stderr_has("line 4").stderr_has("cannot take that table");
    }
}

#[test]
fn no_other_command_shows_one() {
    let s = with_secrets();
    s.ok("enqueue -q a-b x");
    discreet(s.drain(5));
    discreet(s.exits(5, "alert test late"));
    s.write("nothing.toml", "");
    s.ok("message cancel 1");
    for line in [
        "queue list",
        "queue show a-b",
        "queue show twice",
        "queue show chat",
        "group show G",
        "subscriber show sub",
        "service show default-publisher",
        "schedule show nightly",
        "alert show late",
        "alert list",
        "queue watch --list",
        "message list -q qlane.notices",
        "message show 2",
        "why 2",
        "events",
        "apply nothing.toml --prune --dry-run",
    ] {
        discreet(s.ok(line));
        discreet(s.ok(&format!("--json {line}")));
    }
}

#[test]
fn the_trail_keeps_no_url() {
    let s = with_secrets();
    s.ok("events").stdout_has("queue a-b: webhook");
    let stored = s.sql("SELECT * FROM events");
    assert!(stored.contains("/***") && !stored.contains("hush"), "{stored}");
}

#[test]
fn a_url_as_it_is_shown_removes_its_watch_and_adds_none() {
    let s = with_secrets();
    let shown = s.json("queue watch --list a-b")[0]["webhook"].as_str().unwrap().to_owned();
    s.exits(2, &format!("queue watch chat --webhook '{shown}'")).stderr_has("--with-secrets");
    discreet(s.ok(&format!("queue unwatch a-b --webhook '{shown}'")));
    assert_eq!(s.json("queue watch --list a-b").as_array().unwrap().len(), 1);
}

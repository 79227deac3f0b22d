//! Whose variables and umask a command gets, and where those are kept.

use std::{fs, os::unix::fs::PermissionsExt};

use super::shell;
use crate::support::Sandbox;

const SHOW: &str = r#"sh -c 'echo "${TARGET:-none} ${WORKERS_OWN:-none} $(umask) $QLANE_QUEUE" >> out'"#;
const DRAIN: &str = "umask 022; WORKERS_OWN=secret TARGET=production qlane run-workers --drain";
const SECRET: &str = "hunter2-hunter2";

fn stored(s: &Sandbox) -> String {
    s.sql("SELECT count(*) FROM documents WHERE kind = 'environment'").trim().to_owned()
}

fn file_has_secret(s: &Sandbox, name: &str) -> bool {
    let bytes = ["", "-wal"].map(|suffix| fs::read(s.path(&format!("{name}{suffix}"))).unwrap_or_default()).concat();
    bytes.windows(SECRET.len()).any(|window| window == SECRET.as_bytes())
}

#[test]
fn each_command_gets_its_own_submitters_and_none_of_the_workers() {
    let s = Sandbox::on_file().initialised();
    shell(&s, 0, &format!("umask 077; TARGET=staging qlane submit -- {SHOW}; umask 022; qlane submit -- {SHOW}"));
    shell(&s, 0, &format!("umask 002; TARGET=a qlane submit --env TARGET=b -- {SHOW}; {DRAIN}"));
    assert_eq!(s.lines("out"), ["staging none 0077 jobs", "none none 0022 jobs", "b none 0002 jobs"]);
}

#[test]
fn the_setting_decides_in_any_store() {
    let s = Sandbox::new();
    for whose in ["submitter", "worker"] {
        s.ok(&format!("queue add {whose} --commands --environment {whose}"));
        shell(&s, 0, &format!("umask 077; TARGET=staging qlane submit -q {whose} -- {SHOW}; {DRAIN}"));
    }
    assert_eq!(s.lines("out"), ["staging none 0077 submitter", "production secret 0022 worker"]);
    assert_eq!(stored(&s), "1");
}

#[test]
fn a_shared_store_is_given_none() {
    let s = Sandbox::new().initialised();
    if s.is_on_file() {
        fs::set_permissions(&s.db, fs::Permissions::from_mode(0o640)).unwrap();
    }
    shell(&s, 0, &format!("TARGET=staging qlane submit -- {SHOW}; {DRAIN}"));
    assert_eq!((s.lines("out"), stored(&s)), (vec!["production secret 0022 jobs".to_owned()], "0".to_owned()));
}

#[test]
fn nothing_shows_it() {
    let s = Sandbox::on_file().initialised();
    shell(&s, 0, &format!("TOKEN={SECRET} qlane submit -- true"));
    for line in ["show 1", "show 1 --json", "list -o csv", "export --with-secrets", "events", "why 1", "db check"] {
        assert!(!s.ok(line).to_string().contains(SECRET), "{line}");
    }
    for view in s.sql("SELECT name FROM sqlite_schema WHERE type = 'view'").lines() {
        assert!(!s.sql(&format!("SELECT * FROM {view}")).contains(SECRET), "{view}");
    }
}

#[test]
fn it_is_stored_once_and_goes_with_its_last_message() {
    let s = Sandbox::on_file().initialised();
    s.write("lines", "echo $TARGET >> out\n".repeat(3));
    shell(&s, 0, "TARGET=staging qlane submit --from lines; qlane run-workers --drain; qlane message requeue 2");
    assert_eq!(stored(&s), "1");
    s.ok("message delete 1 2 --yes");
    s.ok("message delete 3 --yes");
    shell(&s, 0, DRAIN);
    assert_eq!((s.lines("out"), stored(&s)), (vec!["staging".to_owned(); 4], "1".to_owned()));
    s.ok("queue set jobs --keep 0s");
    s.ok("db compact");
    assert_eq!(stored(&s), "0");

    s.ok("queue set jobs --keep 1h");
    shell(&s, 0, "qlane submit -- true; qlane run-workers --drain; qlane submit --from lines");
    s.ok("queue delete jobs --force --yes");
    assert_eq!(stored(&s), "0");
}

#[test]
fn a_debounced_command_gets_the_latest_and_a_duplicate_stores_none() {
    let s = Sandbox::on_file().initialised();
    for target in ["first", "second"] {
        shell(&s, 0, &format!("TARGET={target} qlane submit --dedup k --debounce 1ms -- {SHOW}"));
    }
    s.ok("submit --dedup k -- true");
    assert_eq!(stored(&s), "1");
    s.ok("run-workers --until-empty");
    assert!(s.lines("out").concat().starts_with("second none"));
}

#[test]
fn sharing_the_file_erases_it() {
    let s = Sandbox::on_file().initialised();
    shell(&s, 0, &format!("TARGET={SECRET} qlane submit -- {SHOW}"));
    s.ok("init --mode 0600");
    s.exits(4, "init --mode 0660").stderr_has("1 unfinished command").stderr_has("--force");
    assert_eq!(fs::metadata(&s.db).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(file_has_secret(&s, "q.db"));
    s.ok("init --mode 0660 --force");
    assert!(!file_has_secret(&s, "q.db"));
    shell(&s, 0, DRAIN);
    assert_eq!(s.lines("out"), ["production secret 0022 jobs"]);
}

#[test]
fn a_restore_keeps_it_only_in_a_private_file() {
    let (from, to) = (Sandbox::on_file().initialised(), Sandbox::new());
    shell(&from, 0, &format!("TARGET={SECRET} qlane submit -- {SHOW}; qlane db backup backup.db"));
    let restore = format!("db restore {} --yes", from.path("backup.db").display());
    to.ok(if to.is_on_file() { "init --mode 0660" } else { "init" });
    to.exits(4, &restore).stderr_has("--force");
    to.ok(&format!("{restore} --force"));
    assert!(stored(&to) == "0" && !file_has_secret(&to, "q.db"));

    from.ok(&restore);
    from.drain(0);
    assert!(from.lines("out").concat().starts_with(SECRET));
}

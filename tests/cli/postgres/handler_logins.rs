//! How a handler's own commands reach the store, without its password in their environment.

use std::fs;

use rustix::process::Signal;

use super::connecting::{PASSWORD, administer, discreet, with_passwords};
use crate::support::{Sandbox, expect, quote, until};

/// Records its environment, and adds a message.
const REPORT: &str = "env >> seen; qlane enqueue -q next x >&2";

#[test]
fn a_password_in_the_url_is_neither_shown_nor_stored() {
    let Some(cluster) = with_passwords() else { return };
    let public = cluster.url("app");
    let sandbox = Sandbox::at(cluster.url(&format!("app:{PASSWORD}")));
    let handler = r#"printf '%s\n' "$QLANE_DB" "${PGPASSWORD-unset}" > seen; qlane enqueue -q next x"#;
    discreet(0, &mut sandbox.command(&format!("queue add q --exec {}", quote(handler))));
    sandbox.ok("queue add next --pull");
    let mut worker = sandbox.spawn("run-workers");
    sandbox.ok("enqueue -q q --wait x");
    assert_eq!(sandbox.lines("seen"), [&public, "unset"]);
    sandbox.ok("submit --wait --env QLANE_DB -- true");
    sandbox.ok("schedule add s --every 1h --env QLANE_DB -- true");
    for line in
        ["status", "--json status", "db check", "worker list", "events", "export --with-secrets", "top --once", "init"]
    {
        discreet(0, &mut sandbox.command(line));
    }
    let processes = expect(0, sandbox.program("ps").args(["-A", "-o", "args"]), b"");
    assert!(!processes.stdout_has("--watchdog").stdout.contains(&sandbox.db));
    worker.stop();
    assert!(!(worker.stdout() + &worker.stderr()).contains("hunter"));
    let stored = administer(&cluster, "SELECT schema_to_xml('qlane', false, false, '')");
    assert!(stored.contains("next") && !stored.contains("hunter"));

    let in_query = format!("{public}?password={PASSWORD}&schema=other");
    discreet(3, sandbox.command("status").env("QLANE_DB", in_query)).stderr_has("/app?schema=other");
}

#[test]
fn every_kind_of_handler_reaches_the_store_with_no_password_in_its_environment() {
    let Some(cluster) = with_passwords() else { return };
    let sandbox = Sandbox::at(cluster.url(&format!("app:{PASSWORD}")));
    sandbox.ok("queue add next --pull");
    let answer = "while read -r _; do echo ok 1; done";
    sandbox.ok(&format!("queue add stream --stream {}", quote(&format!("{REPORT}; {answer}"))));
    sandbox.ok("enqueue -q stream x");
    sandbox.ok(&format!("submit -- sh -c {}", quote(REPORT)));
    sandbox.ok("run-workers --drain -q stream -q jobs");
    sandbox.ok(&format!("alert test --notify-exec {}", quote(REPORT)));
    expect(0, &mut sandbox.command(&format!("each -- sh -c {}", quote(REPORT))), b"x\n");
    assert_eq!(sandbox.json("queue show next")["pending"], 4);
    let seen = sandbox.lines("seen");
    assert!(!seen.iter().any(|line| line.contains("hunter") || line.starts_with("PG")), "{seen:?}");
}

#[test]
fn a_jobs_own_variables_stand_and_do_not_mislead_its_commands() {
    let Some(cluster) = with_passwords() else { return };
    let sandbox = Sandbox::at(cluster.url(&format!("app:{PASSWORD}")));
    sandbox.ok("queue add next --pull");
    let own = "--env PGPASSWORD=mine --env PGSSLMODE=verify-full --env PGOPTIONS=--nonsense";
    let in_url = (sandbox.db.clone(), "theirs");
    for (url, exported) in [in_url, (cluster.url("app"), PASSWORD)] {
        sandbox.write("seen", "");
        sandbox.ok(&format!("submit {own} -- sh -c {}", quote(REPORT)));
        sandbox.ok(&format!("submit -- sh -c {}", quote(REPORT)));
        let mut worker = sandbox.command("run-workers --drain -q jobs");
        expect(0, worker.env("QLANE_DB", url).env("PGPASSWORD", exported), b"");
        let seen = sandbox.lines("seen");
        let mut passwords: Vec<_> = seen.iter().filter_map(|line| line.strip_prefix("PGPASSWORD=")).collect();
        passwords.sort_by_key(|password| *password != "mine");
        assert_eq!(passwords, ["mine", exported]);
    }
    assert_eq!(sandbox.json("queue show next")["pending"], 4);
}

#[test]
fn the_login_serves_no_other_url_and_goes_with_a_killed_worker() {
    let Some(cluster) = with_passwords() else { return };
    let sandbox = Sandbox::at(cluster.url(&format!("app:{PASSWORD}"))).initialised();
    let worker = sandbox.start(sandbox.command("run-workers").env("TMPDIR", sandbox.path("")));
    sandbox.ok("submit --wait -- sh -c 'echo $QLANE_DB_LOGIN > place'");
    let place = sandbox.lines("place").remove(0);
    let status = |code, url: String| {
        discreet(code, sandbox.command("status").env("QLANE_DB", url).env("QLANE_DB_LOGIN", &place))
    };
    status(0, cluster.url("app"));
    status(1, cluster.url("app").replace("127.0.0.1", "localhost")).stderr_has("asks for a password");
    expect(1, sandbox.program("grep").args(["-rq", "hunter", "."]), b"");

    worker.signal(Signal::KILL);
    until("the login is gone", || fs::read(&place).is_err());
    status(1, cluster.url("app")).stderr_has("asks for a password");
    until("its watchdog has ended", || administer(&cluster, "SELECT bool_and(ended) FROM qlane.leases") == "t");
}

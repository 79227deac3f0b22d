//! A source that is down, silent, restored or failed over.

use std::{fs, process::Command};

use super::{SHOP, Server};
use crate::{
    cluster::{Cluster, psql, server_program, unprivileged},
    postgres::relay::{Link, Relay},
    support::{RECORD, expect, quote, until},
};

#[test]
fn a_source_that_is_down_or_silent_gives_a_notice_while_others_go_on() {
    let Some(app) = Server::undefined(SHOP) else { return };
    let relay = Relay::to(&app.db);
    app.s.ok(&format!("source add app {}", relay.url()));
    app.publish_orders();
    let file = app.s.sqlite("other.db");
    file.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE t (id INTEGER PRIMARY KEY)").unwrap();
    app.s.ok("source add other other.db");
    app.s.ok("object add t --source other --table t");
    app.subscribe("other", "t", "");
    app.s.ok(&format!("service watch default-event --on error,recovered --every 1s --notify-exec {}", quote(RECORD)));
    let _worker = app.s.spawn("run-workers");
    let notices = |kind: &str| app.s.lines("out").iter().filter(|line| line.contains(&format!("\"{kind}\","))).count();

    app.db.control("stop");
    until("the outage is noticed", || !app.s.lines("out").is_empty());
    app.s.exits(2, "check").stdout_has("source 'app'");
    file.execute_batch("INSERT INTO t VALUES (1)").unwrap();
    until("the other source goes on", || app.s.lines("other").len() == 1);
    app.db.control("start");
    app.run("UPDATE orders SET status = 'back'");
    app.until_heard("back");
    until("the recovery is noticed", || notices("recovered") == 1);

    let before = app.s.lines("out").len();
    // Only an extraction reads that table, so the service that both sources share is left waiting for an answer.
    relay.set(Link::DownAt(r#"."lines""#));
    app.run("UPDATE orders SET status = 'unheard'");
    until("the silence is noticed", || app.s.lines("out").len() > before);
    file.execute_batch("INSERT INTO t VALUES (2)").unwrap();
    until("the other source goes on", || app.s.lines("other").len() == 2);
    relay.set(Link::Up);
    app.until_heard("unheard");
    until("all is well", || app.s.command("check").output().unwrap().status.success());
}

#[test]
fn a_source_that_is_gone_for_good_can_be_deleted() {
    let Some(app) = Server::with_orders() else { return };
    app.db.control("stop");
    app.s.drain(5);
    app.s.ok("subscriber delete all --yes");
    app.s.ok("profile delete all");
    app.s.exits(75, "object delete order").stderr_has("qlane source detach app");
    app.s.ok("source detach app").stderr_has("triggers stay");
    app.s.ok("object delete order");
    app.s.ok("source delete app");
}

#[test]
fn a_dump_restores_and_its_subscribers_go_back_with_it() {
    let Some(app) = Server::undefined(SHOP) else { return };
    app.administer("CREATE ROLE reader LOGIN; GRANT CREATE ON DATABASE app TO reader");
    app.run("GRANT SELECT, TRIGGER ON orders, lines, products TO reader");
    app.s.ok(&format!("source add app {}", app.db.url("reader")));
    app.publish_orders();
    let dump = expect(0, Command::new(server_program("pg_dump")).args(["-Fc", &app.db.url("app")]), b"").bytes;
    assert_eq!(app.effect("INSERT INTO orders VALUES (3)"), ["create 3"]);

    let mut restore = Command::new(server_program("pg_restore"));
    expect(0, restore.args(["--clean", "--exit-on-error", "-d", &app.db.url("admin")]), &dump);
    app.run("UPDATE orders SET status = 'restored' WHERE id = 1");
    app.s.exits(2, "check").stdout_has("restored").stdout_has("qlane source resync app");
    assert_eq!(app.effect(""), ["delete 3", "update 1"]);
    app.s.ok("check");
}

#[test]
fn a_failover_to_a_standby_that_was_behind_is_noticed() {
    let (Some(app), Some(standby)) = (Server::undefined(SHOP), Cluster::start()) else { return };
    app.s.ok(&format!("source add app postgres://app@127.0.0.1:{},127.0.0.1:{}/app", app.db.port, standby.port));
    standby.control("stop");
    app.publish_orders();
    let data = standby.dir.join("data");
    fs::remove_dir_all(&data).unwrap();
    let mut copy = unprivileged(server_program("pg_basebackup"));
    expect(0, copy.args(["--no-sync", "-c", "fast", "-d", &app.db.url("admin"), "-D"]).arg(&data), b"");
    fs::write(data.join("standby.signal"), "").unwrap();
    assert_eq!(app.effect("INSERT INTO orders VALUES (3)"), ["create 3"]);

    app.db.control("stop");
    standby.control("start");
    standby.control("promote");
    // Enough for the log's numbers to pass those that are on record.
    psql(&standby.url("app"), "UPDATE lines SET qty = 8");
    app.s.exits(2, "check").stdout_has("failed over");
    app.s.drain(0);
    assert_eq!(app.changes("all"), ["delete 3", "update 1", "update 2"]);
}

//! Servers that are set up in unusual ways, and applications that share them.

use crate::{
    cluster::{Cluster, Session, psql},
    support::{Sandbox, until},
};

#[test]
fn a_store_is_not_created_under_a_publication_of_all_tables() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    psql(&cluster.url("admin"), "CREATE PUBLICATION everything FOR ALL TABLES");
    s.exits(4, "init").stderr_has("'everything'");
    psql(&s.db, "CREATE SCHEMA qlane");
    s.ok("queue add q --exec true");
    s.ok("enqueue -q q --key k x");
    s.drain(0);
}

#[test]
fn a_notification_that_fails_does_not_fail_the_enqueue() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    psql(&cluster.url("admin"), "REVOKE EXECUTE ON FUNCTION pg_notify FROM PUBLIC");
    s.ok("queue add q");
    s.ok("enqueue -q q x");
    assert_eq!(s.id("message count"), 1);
}

#[test]
fn a_database_that_is_set_read_only_takes_no_message() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    s.ok("queue add q");
    psql(&cluster.url("admin"), "ALTER DATABASE app SET default_transaction_read_only = on");
    s.exits(75, "enqueue -q q x").stderr_has("read-only");
    assert_eq!(s.id("message count"), 0);
}

#[test]
fn strings_need_not_conform_to_the_standard() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    psql(&cluster.url("admin"), "ALTER DATABASE app SET standard_conforming_strings = off");
    s.ok("queue add q");
    s.write("bytes", b"a\xff");
    s.ok("enqueue -q q --payload-file bytes");
    assert_eq!(psql(&s.db, "SELECT ascii(right(payload, 1)) FROM qlane.v_messages"), "65533");
}

#[test]
fn compacting_behind_an_open_transaction_holds_up_nobody_and_keeps_to_its_timeout() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    s.ok("queue add q");
    let insert = "INSERT INTO qlane.inbox (queue, payload) VALUES ('q', 'x')";
    let mut application = Session::open(&s.db);
    assert!(application.run(&format!("BEGIN; {insert}")));
    s.exits(75, "--lock-timeout 200ms db compact").stderr_has("inbox");

    let refusals = || std::fs::read_to_string(cluster.dir.join("log")).unwrap().matches("could not obtain").count();
    let before = refusals();
    let mut compact = s.spawn("--lock-timeout 10m db compact");
    until("it has come to the inbox", || refusals() > before);
    psql(&s.db, &format!("SET lock_timeout = '20s'; {insert}"));
    s.ok("enqueue -q q x");
    assert!(application.run("COMMIT"));
    compact.exits(0);
}

//! Triggers serve one store. A second one takes no event and removes nothing.

use std::fs;

use super::{App, AppDb, server::Server};

/// The subscriber of `copy.db` writes to the same file, so anything that it took would show.
fn check_copy_is_shut_out(app: &App<impl AppDb>) {
    app.run("INSERT INTO orders (id) VALUES (10)");
    app.s.exits(5, "--db copy.db run-workers --drain");
    app.s.exits(2, "--db copy.db check").stdout_has("serve another store").stdout_has("--take-over");
    app.s.exits(4, "--db copy.db source resync app");
    assert!(app.changes("all").is_empty());
    assert_eq!(app.effect(""), ["create 10"]);

    app.s.write("empty.toml", "[[queue]]\nname = 'q'");
    app.s.ok("--db copy.db apply empty.toml --prune --yes").stderr_has("stay");
    assert_eq!(app.effect("DELETE FROM orders WHERE id = 10"), ["delete 10"]);
    app.s.ok("check");
    fs::remove_file(app.s.path("copy.db")).unwrap();
}

fn check_each_kind_of_copy(app: &App<impl AppDb>) {
    app.s.write("all.toml", app.s.ok("export").stdout);
    app.s.ok("--db copy.db apply all.toml").stderr_has("another store");
    check_copy_is_shut_out(app);
    app.s.ok("db backup backup.db");
    app.s.ok("--db copy.db db restore backup.db");
    check_copy_is_shut_out(app);
    fs::copy(app.s.path("backup.db"), app.s.path("copy.db")).unwrap();
    check_copy_is_shut_out(app);
}

#[test]
fn no_copy_of_a_store_touches_a_file_s_triggers() {
    check_each_kind_of_copy(&App::shop());
}

#[test]
fn no_copy_of_a_store_touches_a_server_s_triggers() {
    let Some(app) = Server::with_orders() else { return };
    check_each_kind_of_copy(&app);
}

fn check_take_over(app: &App<impl AppDb>) {
    app.s.ok("db backup copy.db");
    app.run("INSERT INTO orders (id) VALUES (10)");
    app.s.exits(4, "--db copy.db source attach app");
    app.s.ok("--db copy.db source attach app --take-over");
    app.run("INSERT INTO orders (id) VALUES (11)");
    app.s.drain(5).stderr_has("serve another store");
    app.s.ok("--db copy.db run-workers --drain");
    assert_eq!(app.changes("all"), ["create 10", "create 11"]);
    app.s.ok("--db copy.db check");
}

#[test]
fn a_file_can_be_taken_over() {
    check_take_over(&App::shop());
}

#[test]
fn a_server_can_be_taken_over() {
    let Some(app) = Server::with_orders() else { return };
    check_take_over(&app);
}

#[test]
fn a_copy_does_not_move_in_while_the_owner_is_detached() {
    let app = App::shop();
    app.s.ok("source set app --auto-resync yes");
    app.s.ok("db backup copy.db");
    app.s.exits(2, "--db copy.db check");
    app.s.ok("source detach app");
    app.s.exits(5, "--db copy.db run-workers --drain");
    app.s.ok("source attach app");
    assert_eq!(app.effect("INSERT INTO orders (id) VALUES (10)"), ["create 10"]);
}

#[test]
fn a_restore_in_place_keeps_the_triggers() {
    let app = App::shop();
    app.s.ok("source set app --auto-resync yes");
    app.s.ok("db backup backup.db");
    assert_eq!(app.effect("INSERT INTO orders (id) VALUES (10)"), ["create 10"]);
    app.s.ok("db restore backup.db --yes");
    assert_eq!(app.effect("INSERT INTO orders (id) VALUES (11)"), ["create 10", "create 11"]);
    app.s.ok("check");
}

#[test]
fn a_store_that_is_renamed_keeps_the_triggers() {
    let app = App::shop();
    let store = if app.s.is_on_file() { "--db moved.db" } else { "" };
    if app.s.is_on_file() {
        fs::rename(app.s.path("q.db"), app.s.path("moved.db")).unwrap();
    }
    app.run("INSERT INTO orders (id) VALUES (10)");
    app.s.ok(&format!("{store} run-workers --drain"));
    assert_eq!(app.changes("all"), ["create 10"]);
}

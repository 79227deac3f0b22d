//! Subscribers are kept up to date whatever changes, and get what they ask for.

use serde_json::json;

use super::App;
use crate::handlers::web::Web;

fn each_capture(test: impl Fn(App)) {
    for capture in ["scan", "triggers"] {
        test(App::with(super::SHOP, &format!("--capture {capture}")).with_order());
    }
}

#[test]
fn a_changed_profile_reaches_its_own_subscribers_alone() {
    each_capture(|app| {
        app.subscribe("other", "order", "--field id");
        assert_eq!(app.effect("UPDATE orders SET note = id"), ["create 1", "create 2"]);
        app.received("other");
        for (change, heard) in [
            ("--filter 'id = 1'", &["delete 2"][..]),
            ("--field note", &["update 1"]),
            ("--unset filter", &["create 2"]),
        ] {
            app.s.ok(&format!("profile set all {change}"));
            assert_eq!(app.effect(""), heard, "{change}");
        }
        assert!(app.changes("other").is_empty());
        app.s.ok("check");
    });
}

#[test]
fn a_changed_object_reaches_its_subscribers() {
    each_capture(|app| {
        assert_eq!(app.effect("UPDATE orders SET note = id"), ["create 1", "create 2"]);
        for (change, heard) in
            [("--filter 'id = 1'", "delete 2"), ("--unset child", "update 1"), ("--unset filter", "create 2")]
        {
            app.s.ok(&format!("object set order {change}"));
            assert_eq!(app.effect(""), [heard], "{change}");
        }
    });
}

#[test]
fn without_auto_resync_a_change_is_warned_of_until_a_resync() {
    let app = App::shop();
    app.watch();
    assert_eq!(app.effect("UPDATE orders SET note = id"), ["create 1", "create 2"]);
    app.s.ok("profile set all --filter 'id = 1'").stderr_has("qlane source resync app");
    assert!(app.effect("").is_empty());
    app.s.exits(1, "check").stdout_has("profile all");
    app.s.ok("source resync app");
    assert_eq!(app.effect(""), ["delete 2"]);
    app.change("ALTER TABLE orders ADD later");
    assert!(app.s.lines("out").concat().contains("may be stale"));
}

#[test]
fn the_deletion_of_a_row_from_before_the_object_is_heard_unless_a_filter_may_hide_it() {
    each_capture(|app| {
        app.subscribe("paid", "order", r#"--filter "status = 'paid'""#);
        assert_eq!(app.effect("DELETE FROM orders WHERE id = 2"), ["delete 2"]);
        assert!(app.changes("paid").is_empty());
    });
}

#[test]
fn a_filter_that_reads_the_clock_is_refused_and_a_renamed_column_keeps_its_type() {
    let app = App::scanned_shop();
    for filter in ["note < date('now')", "note < CURRENT_TIMESTAMP", "unixepoch() > id"] {
        app.s.exits(2, &format!("profile add p --object order --filter \"{filter}\"")).stderr_has("clock");
        app.s.exits(2, &format!("object set order --filter \"{filter}\"")).stderr_has("clock");
    }
    app.run("UPDATE orders SET note = 't'");
    app.s.ok("object set order --as note=bool");
    app.s.ok("profile add p --object order --field flag=note --filter \"date(status) IS NULL AND status <> 'now'\"");
    assert_eq!(app.s.json("profile preview p 1")["data"], json!({"flag": true}));
}

#[test]
fn a_subscriber_needs_no_profile() {
    let app = App::with(super::SHOP, "");
    app.s.ok("object add order --source app --table orders");
    app.s.ok("subscriber add whole --object order --exec '{ cat; echo; } >> whole'");
    // A profile of the same name is another thing.
    app.subscribe("order", "order", "--field id");
    app.s.ok("subscriber backfill whole");
    app.change("");
    let data = json!({"id": 1, "status": "new", "note": null});
    let message =
        json!({"object": "order", "profile": "order", "op": "create", "key": {"id": 1}, "version": 1, "data": data});
    assert!(app.received("whole").contains(&message));
    app.change("UPDATE orders SET note = 'x' WHERE id = 1");
    assert_eq!(
        (app.changes("whole"), app.changes("order")),
        (vec!["update 1".to_owned()], vec!["create 1".to_owned()])
    );
    app.s.write("all.toml", app.s.ok("export").stdout_has("object = [\"order\"]").stdout.clone());
    app.s.ok("--db copy.db apply all.toml");
    app.s.ok("subscriber delete order --yes");
    app.s.ok("profile delete order");
    app.s.exits(4, "object delete order").stderr_has("subscriber whole");
}

#[test]
fn a_rest_api_gets_the_data_at_its_key_s_path_and_a_delete_as_delete() {
    let (app, web) = (App::with("CREATE TABLE pages (slug TEXT PRIMARY KEY, title)", ""), Web::new([]));
    app.s.ok("object add page --source app --table pages");
    let add = format!("subscriber add api --object page --body data --http {} --method PUT --http-path", web.url);
    app.s.exits(2, &format!("{add} '{{key.id}}'")).stderr_has("slug");
    app.s.ok(&format!("{add} 'pages/{{key.slug}}'"));
    app.change("INSERT INTO pages VALUES ('a/b', 'T')");
    app.change("DELETE FROM pages");
    let seen: Vec<_> = web.requests().into_iter().map(|one| (one.line, String::from_utf8(one.body).unwrap())).collect();
    let request = |method, body: &str| (format!("{method} /hook/pages/a%2Fb HTTP/1.1"), body.to_owned());
    assert_eq!(seen, [request("PUT", r#"{"slug":"a/b","title":"T"}"#), request("DELETE", "")]);
}

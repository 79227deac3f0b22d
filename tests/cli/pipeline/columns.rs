//! No column reaches a subscriber unless somebody has named it.

use serde_json::{Value, json};

use super::App;

const USERS: &str = "
    CREATE TABLE users (id INTEGER PRIMARY KEY, name, password, ssn);
    CREATE TABLE keys (id INTEGER PRIMARY KEY, user_id REFERENCES users, secret);
    CREATE INDEX by_user ON keys (user_id);
    INSERT INTO users VALUES (1, 'a', 'hunter2', 7); INSERT INTO keys VALUES (5, 1, 's');";

fn users(options: &str) -> App {
    let app = App::with(USERS, "");
    app.s.ok(&format!("object add user --source app --table users {options}"));
    app.subscribe("all", "user", "");
    app
}

fn data(app: &App) -> Value {
    app.s.json("profile preview all 1")["data"].take()
}

#[test]
fn a_later_column_is_withheld_at_every_depth_until_it_is_named() {
    let app = users("--include keys");
    let before = data(&app);
    let add = "ALTER TABLE users ADD hash DEFAULT 'h'; ALTER TABLE keys ADD token DEFAULT 't'";
    app.run(add);
    assert_eq!(app.s.json("object show user")["unpublished"], json!(["hash", "keys/token"]));
    assert!(app.effect("").is_empty());
    app.s.ok("source resync app");
    assert_eq!(data(&app), before);
    app.s.exits(2, "profile add leak --object user --field hash");
    app.s.exits(2, "profile add leak --object user --field 'x=(SELECT token FROM keys)'");
    app.s.ok("object set user --add-column keys/token").stderr_has("withholds hash");
    app.s.drain(0);
    assert_eq!(app.received("all")[0]["data"]["keys"][0]["token"], "t");
    assert_eq!(data(&app).get("hash"), None);
    app.s.exits(2, "object set user --add-column hush").stderr_has("did you mean 'hash'");
}

#[test]
fn new_columns_publish_takes_the_later_ones_only() {
    let app = users("");
    app.change("ALTER TABLE users ADD earlier DEFAULT 1");
    app.s.ok("object set user --new-columns publish");
    app.change("ALTER TABLE users ADD later DEFAULT 2");
    let published = app.received("all").pop().unwrap();
    assert_eq!((published["data"].get("earlier"), &published["data"]["later"]), (None, &json!(2)));
}

#[test]
fn no_other_change_to_an_object_exposes_a_column() {
    let app = users("--exclude password --include keys --exclude keys/secret");
    for change in [
        "--exclude ssn",
        "--unset exclude",
        "--include own=keys",
        "--unset include --child keys",
        "--new-columns publish",
    ] {
        app.s.ok(&format!("object set user {change}"));
        let text = data(&app).to_string();
        assert!(!["password", "ssn", "secret"].iter().any(|column| text.contains(column)), "{change}: {text}");
    }
    app.change("ALTER TABLE users RENAME password TO hash");
    assert_eq!(data(&app).get("hash"), None);
    app.s.ok("object set user --add-column ssn");
    assert_eq!(data(&app)["ssn"], 7);
}

#[test]
fn a_file_carries_the_list_and_one_without_it_changes_nothing() {
    let app = users("");
    let exported = app.s.ok("export").stdout;
    app.run("ALTER TABLE users ADD hash DEFAULT 'h'");
    app.s.write("all.toml", &exported);
    app.s.ok("--db copy.db apply all.toml");
    assert_eq!(app.s.json("--db copy.db object show user")["unpublished"], json!(["hash"]));

    app.s.ok("source set app --capture triggers --auto-resync no");
    let is_kept = |line: &&str| !["columns", "capture", "auto-resync"].iter().any(|key| line.starts_with(key));
    app.s.write("bare.toml", Vec::from_iter(exported.lines().filter(is_kept)).join("\n"));
    let before = app.s.ok("export").stdout;
    app.s.ok("apply bare.toml");
    assert_eq!(app.s.ok("export").stdout, before);
}

#[test]
fn a_published_column_that_disappears_is_left_out_with_one_notice() {
    for capture in ["scan", "triggers"] {
        let app = users("");
        app.s.ok(&format!("source set app --capture {capture}"));
        app.subscribe("named", "user", "--field name --field ssn");
        app.watch();
        app.change("ALTER TABLE users DROP ssn");
        app.change("UPDATE users SET name = 'b'");
        assert_eq!(app.received("named").pop().unwrap()["data"], json!({"name": "b"}));
        assert_eq!(
            app.s.lines("out").iter().filter(|line| line.contains("its column ssn is gone")).count(),
            1,
            "{capture}"
        );
        app.s.ok("check");
    }
}

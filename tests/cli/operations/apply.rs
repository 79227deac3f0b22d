//! `export` and `apply`.

use serde_json::json;

use crate::support::{Sandbox, project_file, quote};

/// One of every kind of definition, made with the commands.
fn define_everything(s: &Sandbox) {
    s.sqlite("app.db")
        .execute_batch("CREATE TABLE t (id INTEGER PRIMARY KEY, v); CREATE TABLE c (t REFERENCES t)")
        .unwrap();
    s.write("secret", "whsec_c2VjcmV0c2VjcmV0");
    let commands = [
        "init",
        "config set mail.subject '[{host}] \"{queue}\"'",
        "queue add z --exec 'cat >> out' --types a,b --attr team=ops --extra '{\"n\": [1]}' --rate 5/s",
        "queue add a --to-queue z --description 'two\nlines'",
        "queue add hook --http http://127.0.0.1:9/in --secret-file secret --header 'X-A: 1, 2'",
        "queue set jobs --max-threads 3",
        "group add G --integration crm --types x,y --order EOIO --exec true",
        "group set DefaultIG --integration crm --max-threads 2",
        "enqueue --integration crm --type x --delay 1h one",
        "queue set crm-EOIO_G --priority high",
        "mapping add -q z --actor Ann --data-area EU --priority high",
        "mapping add -q work-units --process p --priority low",
        "schedule add nightly --cron '30 2 * * *' --tz Europe/Berlin --dedup n -- echo 'a b'",
        "schedule add tick --every 5m -q z --payload tick --data-area EU",
        "source add app app.db",
        "object add o --source app --table t --child c --filter 'id > 0'",
        "source deactivate app c",
        "profile add p --object o --field id --field 'w=v || 1' --fixed k=v --format xml",
        "subscriber add sub --profile p --to-dir drop",
        "service add e --kind event --source app --auto-register no --poll 2s",
        "service register e app t",
        "service add s --kind sender --subscriber sub --agents 2",
        "service set default-publisher --max-retries 3",
        "service watch e --webhook http://127.0.0.1:9/hook",
        "queue watch 'z*' --notify-exec true --on error,empty",
        "alert add late -q z --oldest 5m --email ops@example.com",
    ];
    for command in commands {
        s.ok(command);
    }
}

#[test]
fn every_definition_survives_the_round_trip() {
    let s = Sandbox::new();
    define_everything(&s);
    s.write("public.toml", s.ok("export").stdout);
    s.ok("apply public.toml --prune").stderr_has("already so");
    let exported = s.ok("export --with-secrets").stdout;
    assert!(!exported.contains("c2VjcmV0"));
    s.write("all.toml", format!("\u{feff}{}", exported.replace('\n', "\r\n")));
    s.ok("apply all.toml --prune").stderr_has("already so");
    s.ok("--db other.db apply all.toml --dry-run").stdout_has("add subscriber sub");
    assert!(!s.path("other.db").exists());
    s.ok("--db other.db apply all.toml");
    assert_eq!(s.ok("--db other.db export --with-secrets").stdout, exported);

    s.write("nothing.toml", "");
    s.exits(4, "apply nothing.toml --prune").stderr_has("unfinished");
    assert_eq!(s.ok("export --with-secrets").stdout, exported);
    s.ok("--db other.db apply nothing.toml --prune").stdout_has("delete queue hook");
    // An export from PostgreSQL has bound it, and `apply` keeps a binding.
    s.ok("--db other.db queue set jobs --unset host");
    assert_eq!(s.ok("--db other.db export").stdout, "");
    assert_eq!(
        s.sqlite("app.db")
            .query_row("SELECT count(*) FROM sqlite_schema WHERE name LIKE '%qlane%'", [], |row| row.get(0)),
        Ok(0)
    );
}

#[test]
fn relative_paths_move_with_the_file() {
    let s = Sandbox::new();
    define_everything(&s);
    s.ok("config set smtp.password-file secret");
    s.ok("queue add outside --exec true --dir /usr");
    let exported = s.ok("export --relative");
    exported.stdout_has("dir = \".\"").stdout_has("path = \"app.db\"").stdout_has("dir = \"/usr\"");
    let here = s.path("").file_name().unwrap().to_str().unwrap().to_owned();
    assert!(!exported.stdout.contains(&here), "{exported}");
    s.write("all.toml", exported.stdout);
    s.ok("apply all.toml --prune").stderr_has("already so");
}

#[test]
fn the_manuals_examples_run() {
    crate::manual::run_blocks(&Sandbox::new(), "docs/definitions.md");
}

#[test]
fn a_file_may_be_written_as_people_write_it() {
    let s = Sandbox::new();
    std::fs::create_dir(s.path("etc")).unwrap();
    let text = "[config]\nsmtp.port = 2525\n\n[[Queue]]\nName = 'q'\nexec = './run'\nmax_threads = '4'\npartition-by = 'a, b'\nkeep = 30\n\
        active = true\nattr = { team = 'ops' }\nextra = { n = 1 }\n\n[[schedule]]\nname = 's'\nevery = '1h'\ncommand = ['sleep', 1]\n";
    s.write("etc/q.toml", text);
    s.ok("apply etc/q.toml");
    let queue = s.json("queue show q");
    let fields =
        ["max_threads", "partition_by", "keep_seconds", "attributes", "extra"].map(|field| queue[field].clone());
    assert_eq!(json!(fields), json!([4, ["a", "b"], 30, {"team": "ops"}, {"n": 1}]));
    assert!(queue["dir"].as_str().unwrap().ends_with("/etc"));
    assert_eq!(s.json("schedule show s")["payload"], "sleep 1");

    s.write("etc/q.toml", text.replace("'4'", "8").replace("keep = 30\n", ""));
    assert_eq!(
        s.ok("apply etc/q.toml --dry-run").stdout,
        "set queue q\n  - max-threads = 4\n  + max-threads = 8\n  - keep = \"30s\"\n"
    );
    assert_eq!(s.json("queue show q")["max_threads"], 4);
}

#[test]
fn a_mistake_names_its_line_and_changes_nothing() {
    let s = Sandbox::new();
    s.ok("init");
    let mistakes = [
        (
            2,
            "[[queue]]\nname = 'b'\nmax-thread = 2",
            "line 5: a queue has no key 'max-thread'",
            "did you mean 'max-threads'",
        ),
        (2, "[[queue]]\nname = 'b'\nkeep = 'soon'\nsort = 2", "line 5: 'keep' is not usable", "such as 500ms"),
        (2, "[[queue]]\nname = 'b'\nretry = 'a'\nattr = ['b']", "line 5: 'retry' is not usable", "backoff"),
        (2, "[[queue]]\nname = 'b'\nexec = 'x", "line 5", "not valid TOML"),
        (2, "[[queue]]\nexec = 'x'", "line 3", "missing field `name`"),
        (2, "[[queue]]\nname = 'good'", "line 3", "on line 1 already"),
        (2, "[[queues]]\nname = 'b'", "line 3", "did you mean 'queue'"),
        (2, "[[alert]]\nname = 'b'\npending = 1\nemail = 'a@example.com'", "line 3", "no queue or service"),
        (2, "[[queue]]\nname = 'b'\norder = 'strict'\non-error = 'continue'", "line 3", "would break"),
        (3, "[[mapping]]\nqueue = 'god'\nactor = 'a'", "line 3", "did you mean 'good'"),
    ];
    for (code, text, place, cause) in mistakes {
        s.write("bad.toml", format!("[[queue]]\nname = 'good'\n{text}\n"));
        s.exits(code, "apply bad.toml").stderr_has(&format!("bad.toml, {place}")).stderr_has(cause);
    }
    assert_eq!(s.json("queue list"), json!([]));
}

#[test]
fn a_type_can_move_between_queues_in_one_apply() {
    let s = Sandbox::new();
    s.ok("queue add b --types t");
    s.write("q.toml", "[[queue]]\nname = 'a'\ntypes = ['t']\n[[queue]]\nname = 'b'\n");
    s.ok("apply q.toml");
    assert_eq!(s.json("enqueue --type t x")["queue"], "a");
}

#[test]
fn the_standard_services_are_eleven_described_queues() {
    let s = Sandbox::new();
    s.ok(&format!("apply {}", quote(project_file("docs/examples/standard-services.toml").to_str().unwrap())));
    let queues = s.json("queue list 'app_*'");
    let described = queues
        .as_array()
        .unwrap()
        .iter()
        .filter(|queue| queue["provider"].is_string() && queue["description"].is_string());
    assert_eq!((described.count(), &queues[0]["name"]), (11, &json!("app_generic")));
}

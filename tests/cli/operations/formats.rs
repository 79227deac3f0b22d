//! Opening what earlier releases wrote. The fixtures in tests/data must never be edited to make these pass.

use std::fs;

use crate::support::{Sandbox, expect, project_file};

fn fixture(s: &Sandbox, name: &str) -> String {
    let text = fs::read_to_string(project_file(&format!("tests/data/{name}.sql"))).unwrap();
    text.replace("@DIR@", s.path("").to_str().unwrap())
}

/// Makes `q.db` a file of the first format, which has every kind of definition and a message in every state.
pub fn write_first_format(s: &Sandbox) {
    s.sqlite("q.db").execute_batch(&fixture(s, "format-1")).unwrap();
    s.sqlite("app.db").execute_batch(&fixture(s, "format-1-source")).unwrap();
}

#[test]
fn a_file_of_the_first_format_opens_whole_and_drains() {
    let s = Sandbox::on_file();
    write_first_format(&s);
    s.ok("db check");
    for state in ["waiting", "scheduled", "ready", "running", "failed", "done", "cancelled"] {
        assert_ne!(s.ok(&format!("message count --state {state}")).stdout, "0\n", "{state}");
    }
    let exported = s.ok("export").stdout;
    for kind in [
        "group",
        "queue",
        "mapping",
        "schedule",
        "source",
        "object",
        "profile",
        "subscriber",
        "service",
        "watch",
        "alert",
    ] {
        assert!(exported.contains(&format!("[[{kind}]]")), "{kind}");
    }
    s.ok("logs 1").stdout_has("it broke");
    s.write("mended", "");
    s.ok("retry --all --state failed,scheduled");
    s.drain(0);
    let out = s.lines("out");
    let lane: Vec<_> = out.iter().filter_map(|line| Some(&line[line.find("lane ")?..])).collect();
    assert_eq!(lane, ["lane head", "lane follower"]);
    for line in ["scheduled", "ready", "was running", "from the inbox", "a command", "grouped"] {
        // Queues run side by side, so one's line may end another's.
        assert!(out.iter().any(|found| found.contains(line)), "no '{line}' in {out:?}");
    }
    assert!(out.iter().any(|line| line.contains(r#""op":"update","key":{"id":1},"version":2"#)), "{out:?}");
    assert_eq!(s.ok("message count --state unfinished").stdout, "0\n");
    s.ok("db check");
}

#[test]
fn a_file_of_the_second_format_opens_whole_and_drains() {
    let s = Sandbox::on_file();
    s.sqlite("q.db").execute_batch(&fixture(&s, "format-2")).unwrap();
    check_second_format(&s);
}

#[test]
fn a_schema_of_the_second_format_opens_whole_and_drains() {
    let Some(s) = Sandbox::on_postgres() else { return };
    let schema = s.sql("SHOW search_path");
    s.sql(&fixture(&s, "format-2-postgres").replace("@SCHEMA@", &schema));
    check_second_format(&s);
}

#[test]
fn what_a_schedule_fired_in_the_second_format_becomes_its_runs() {
    for s in [Some(Sandbox::on_file()), Sandbox::on_postgres()].into_iter().flatten() {
        let added_at = if s.is_on_file() {
            s.sqlite("q.db").execute_batch(&fixture(&s, "format-2")).unwrap();
            "2024-12-30T00:19:48.414Z"
        } else {
            s.sql(&fixture(&s, "format-2-postgres").replace("@SCHEMA@", &s.sql("SHOW search_path")));
            "2024-12-30T00:19:49.767Z"
        };
        let mark = format!(r#"{{"schedule":{{"name":"nightly","added_at":"{added_at}"}}}}"#);
        s.sql(&format!("UPDATE messages SET extra = '{mark}' WHERE id IN (1, 2)"));
        // Its latest message is gone.
        let latest = format!(r#""last_fired":"{added_at}","last_message":99,"last_end":"done""#);
        let unfired = r#""last_fired":null,"last_message":null,"last_end":null"#;
        s.sql(&format!(
            "UPDATE documents SET body = replace(body, '{unfired}', '{latest}') WHERE kind = 'schedule-state'"
        ));

        let states = || {
            s.ok("schedule runs nightly -o csv")
                .stdout
                .lines()
                .skip(1)
                .map(|row| row.split(',').take(2).collect::<Vec<_>>().join(" "))
                .collect::<Vec<_>>()
        };
        assert_eq!(states(), ["99 done", "2 failed", "1 failed"]);
        s.ok("db check");
        s.write("mended", "");
        s.ok("retry --run 1");
        s.ok("run-workers --drain -q work --allow-failed");
        assert_eq!(states(), ["99 done", "2 done", "1 done"]);
        assert!(s.json("schedule show nightly")["last_success_at"].is_string());
        s.ok("db check");
    }
}

fn check_second_format(s: &Sandbox) {
    s.ok("db check");
    s.ok("export").stdout_has("http-path = \"users/{key}\"").stdout_has("overdue = \"36000d\"");
    s.ok("logs 1").stdout_has("it broke");
    s.write("records", "one\ntwo\n");
    let resumed = s.ok("each -q sizes --from records --resume --dry-run -- echo");
    assert_eq!(resumed.stdout, "echo two\n");

    s.write("mended", "");
    s.exits(5, "run-workers -q work --drain");
    assert_eq!(s.lines("out"), ["running"]);
    assert_eq!(s.json("show 12")["error"], "expired");

    s.ok("retry --all --state failed,scheduled");
    s.drain(0);
    let out = s.lines("out");
    let place = |payload: &str| out.iter().position(|line| line == payload).expect(payload);
    for chain in [
        &["broken", "follower", "member one", "member two", "merge"][..],
        &["follower", "dependent"],
        &["deferred", "clean-up"],
        &["running", "debounced"],
    ] {
        assert!(chain.iter().map(|payload| place(payload)).is_sorted(), "{chain:?} in {out:?}");
    }
    assert_eq!(out.len(), 10, "{out:?}");

    assert_eq!(s.id("enqueue -q paced --key p second"), 14);
    s.ok("why 14").stdout_has("--key-rate");
    s.ok("db check");
}

#[test]
fn a_store_of_the_third_format_opens_whole_and_drains() {
    for s in [Some(Sandbox::on_file()), Sandbox::on_postgres()].into_iter().flatten() {
        if s.is_on_file() {
            s.sqlite("q.db").execute_batch(&fixture(&s, "format-3")).unwrap();
        } else {
            s.sql(&fixture(&s, "format-3-postgres").replace("@SCHEMA@", &s.sql("SHOW search_path")));
        }
        // The checksums of payloads and commands must still match.
        s.ok("db check");
        s.ok("export").stdout_has("accept = \"token\"").stdout_has("overlap = \"queue\"");
        assert!(s.json("queue show hook")["outage_since"].is_string());
        assert_eq!(s.json("show 1")["output_cut"], true);
        assert_eq!(s.json("schedule runs nightly")[0]["state"], "failed");

        s.ok("retry --schedule nightly");
        s.ok("queue start jobs");
        expect(0, s.command("run-workers --drain -q jobs -q cron").env("QLANE_HOST", "server"), b"");
        assert_eq!(s.json("schedule runs nightly")[0]["state"], "done");
        assert_eq!(s.json("list -q jobs")[0]["result"], "staging 0027\n");
        s.ok("db check");
    }
}

#[test]
fn a_result_that_an_earlier_format_cut_is_known_to_be_cut() {
    let cut = format!("{}\n[700 bytes left out]\n{}", "a".repeat(1 << 19), "z".repeat((1 << 19) - 64));
    for s in [Some(Sandbox::on_file()), Sandbox::on_postgres()].into_iter().flatten() {
        let bytes = if s.is_on_file() {
            s.sqlite("q.db").execute_batch(&fixture(&s, "format-2")).unwrap();
            format!("CAST('{cut}' AS BLOB)")
        } else {
            s.sql(&fixture(&s, "format-2-postgres").replace("@SCHEMA@", &s.sql("SHOW search_path")));
            "convert_to(repeat('a', 524288) || E'\\n[700 bytes left out]\\n' || repeat('z', 524224), 'UTF8')".to_owned()
        };
        s.sql(&format!("UPDATE history SET data = {bytes} WHERE message = 1"));
        assert!(s.exits(1, "show 1 --result").stdout == cut);
        assert!(s.ok("logs 1 --stdout").stderr_has("stdout of attempt 1 was cut").stdout == cut);
        assert!(!s.ok("logs 1 --stderr").stdout_has("it broke").stderr.contains("was cut"));
    }
}

//! `schedule import`: names, importing again, and files as people save them.

use serde_json::{Value, json};

use crate::{
    basics::kit::*,
    support::{Finished, Sandbox, expect},
};

#[track_caller]
fn import(s: &Sandbox, code: i32, options: &str, crontab: impl AsRef<[u8]>) -> Finished {
    expect(code, &mut s.command(&format!("--json schedule import - {options}")), crontab.as_ref())
}

/// Each change, as its action and its name.
#[track_caller]
fn changes(s: &Sandbox, options: &str, crontab: &str) -> Vec<String> {
    let rows: Vec<Value> = serde_json::from_str(&import(s, 0, options, crontab).stdout).unwrap();
    rows.iter().map(|row| format!("{} {}", row["action"], row["name"]).replace('"', "")).collect()
}

#[test]
fn importing_again_matches_the_file_and_keeps_history_and_settings() {
    let s = Sandbox::new();
    s.ok("schedule add cron-date --every 1h -- date");
    assert_eq!(changes(&s, "--prefix cron-b", "@daily true"), ["add cron-b-true"]);
    let first = "0 1 * * * echo 1\n0 2 * * * echo 2\n@daily date\n";
    assert_eq!(changes(&s, "", first), ["add cron-echo", "add cron-echo-2", "add cron-date-2"]);
    let run = s.id("schedule run cron-echo-2");
    s.ok("schedule set cron-echo-2 --time-limit 5m --overlap queue");
    s.ok("schedule stop cron-date-2");

    let second = "0 0 * * * echo 0\n@weekly date\n0 2 * * * echo 2\n";
    let expected = ["add cron-echo-3", "set cron-date-2", "keep cron-echo-2", "delete cron-echo"];
    assert_eq!(changes(&s, "--dry-run", second), expected);
    assert_eq!(changes(&s, "", second), expected);
    let kept = json!({"last_message": run, "time_limit_seconds": 300, "overlap": "queue"});
    assert_fields(&s.json("schedule show cron-echo-2"), kept);
    assert_fields(&s.json("schedule show cron-date-2"), json!({"cron": "@weekly", "stopped": true}));

    s.write("all.toml", s.ok("export --with-secrets").stdout);
    s.ok("apply all.toml").stderr_has("already so");
    import(&s, 2, "", "").stderr_has("input is empty");
    assert_eq!(changes(&s, "", "# nothing left").len(), 3);
    assert_eq!(column(&s.json("schedule list"), "name"), json!(["cron-b-true", "cron-date"]));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let s = Sandbox::new();
    let clean = "A=1\n30 2 * * mon cat%x\n@daily echo $A\n";
    changes(&s, "", clean);
    let utf16: Vec<_> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{}", clean.trim_end()).into_bytes(),
        b"# caf\xe9\n\n  A = \"1\" \n \t\n\t30\t2  *\t*\tmon\t cat%x\n@DAILY  echo $A\n".to_vec(),
        utf16,
    ];
    for variant in variants {
        import(&s, 0, "", variant).stderr_has("Schedules: 2 unchanged.");
    }
}

#[test]
fn a_bad_line_refuses_the_file_by_its_number_and_creates_nothing() {
    let s = Sandbox::new();
    for (line, cause) in [
        ("61 * * * * true", "minute"),
        ("0 22-2 * * * true", "hour"),
        ("5/10 * * * * true", "minute"),
        ("0 0 L * * true", "day of the month"),
        ("0 0 * * /bin/true", "weekday"),
        ("0 0 * * *", "no command"),
        ("0 0 *", "ends before"),
        ("0 0 0 * * * true", "day of the month"),
        ("* * * * * * true", "more than five"),
        ("@dayly true", "@daily"),
        ("0\u{a0}0 * * * true", "no-break space"),
        ("export A=1", "export"),
        ("A=\"1\" # one", "quotes"),
        ("CRON_TZ=Europe/Berln", "Europe/Berlin"),
        ("MAILTO=a@@b", "mail address"),
        ("17 * * * * root cd / && run-parts /etc/cron.hourly", "user column"),
        ("@daily www-data php cron.php", "user column"),
    ] {
        import(&s, 2, "", format!("@daily true\n{line}\n")).stderr_has("line 2").stderr_has(cause);
    }
    import(&s, 2, "", "# m h dom mon dow user\tcommand\n@daily deploy ./x\n").stderr_has("user column");
    import(&s, 2, "--prefix 'a b'", "@daily true").stderr_has("prefix");
    import(&s, 0, "--dry-run", "@daily true");
    assert!(!s.path("q.db").exists());
}

#[test]
fn variables_apply_to_the_lines_below_and_the_ending_says_what_differs() {
    let s = Sandbox::new();
    let crontab = "0 9 * * * true\nMAILTO=\"a@example.com, root\"\nCRON_TZ=Asia/Tokyo\n0 9 * * * date\n\
        MAILTO=\"\"\nCRON_TZ=\n0 9 * * sat-sun no-such-program -x\n0 0 30 2 * true\n@reboot qlane run-workers --detach\n";
    import(&s, 0, "", crontab)
        .stderr_has("line 7: there is no program 'no-such-program'")
        .stderr_has("line 8: it is left out")
        .stderr_has("line 9: it is left out")
        .stderr_has("What differs from cron")
        .stderr_has("No worker is running");
    let all = s.json("schedule list");
    assert_eq!(column(&all, "name"), json!(["cron-date", "cron-no-such-program", "cron-true"]));
    assert_eq!(column(&all, "mail"), json!([["a@example.com", "root@localhost"], [], []]));
    assert_eq!(column(&all, "tz"), json!(["Asia/Tokyo", "UTC", "UTC"]));
    assert!(all[0]["next_at"].as_str().unwrap().ends_with("T00:00:00.000Z"));
}

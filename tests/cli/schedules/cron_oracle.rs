//! Gives one crontab to Debian's cron and to `schedule import`, and compares what they make of it.
//!
//! cron runs in a mount namespace of its own, where it sees no crontab but the test's.

use std::{collections::BTreeMap, fs, process::Command};

use crate::{
    basics::kit::millis,
    cluster::{find_program, skip},
    handlers::kit::script,
    support::{Sandbox, expect, project_file, until},
};

const ISOLATE: &str = r#"set -e
    for dir in /run /var/spool/cron /etc/cron.d /etc/pam.d; do mount -t tmpfs tmpfs $dir; done
    mount --bind /dev/null /etc/crontab
    printf 'root:x:0:0::%s:/bin/sh\n' "$PWD" >passwd
    mount --bind passwd /etc/passwd
    printf '%s required pam_permit.so\n' auth account session >/etc/pam.d/cron
    install -D -m 600 crontab /var/spool/cron/crontabs/root
    exec env "$@" -f"#;

/// Monday 27 December 2027, at 11:59:30 UTC. A new year, a leap day and every length of month follow.
const START: i64 = 1_829_908_770;
const HORIZON: i64 = 70 * 86_400;
const FIRINGS: usize = 5;

/// `None` if this machine cannot run cron apart from its own.
fn cron(s: &Sandbox, variables: &[String]) -> Option<Command> {
    let can_isolate = s.program("unshare").args(["-m", "true"]).status().is_ok_and(|status| status.success());
    let Some(cron) = find_program("cron").filter(|_| can_isolate) else {
        skip("Debian's cron, and root with mount namespaces");
        return None;
    };
    let mut command = s.program("unshare");
    command.args(["-m", "sh", "-c", ISOLATE, "sh"]).args(variables).arg(cron);
    Some(command)
}

fn shapes() -> String {
    fs::read_to_string(project_file("tests/data/crontab")).unwrap()
}

/// The command of a line that is a job.
fn command_of(line: &str) -> Option<&str> {
    let fields = match line.trim_start().chars().next()? {
        '@' => 1,
        '*' | '0'..='9' => 5,
        _ => return None,
    };
    Some((0..fields).fold(line, |rest, _| rest.trim_start().split_once([' ', '\t']).unwrap().1))
}

#[test]
fn jobs_fire_when_cron_fires_them() {
    // A server would keep its own time.
    let s = Sandbox::on_file().initialised();
    let clock = s.path("clock.so").display().to_string();
    let source = project_file("tests/cli/schedules/fake_clock.c");
    let variables = [("LD_PRELOAD", clock.clone()), ("NOW", START.to_string()), ("HORIZON", HORIZON.to_string())];
    let mut variables: Vec<_> = variables.iter().map(|(name, value)| format!("{name}={value}")).collect();
    variables.push(format!("FIRINGS={FIRINGS}"));
    let Some(mut cron) = cron(&s, &variables) else { return };
    expect(0, s.program("cc").args(["-shared", "-fPIC", "-o", &clock]).arg(source), b"");

    let shapes = shapes();
    let jobs: Vec<_> = shapes.lines().filter(|line| command_of(line).is_some()).collect();
    assert!(jobs.len() >= 40);
    for job in jobs {
        s.write("crontab", format!("{job}\n"));
        let printed = expect(0, &mut cron, b"").stdout;
        let theirs: Vec<_> = printed.lines().map(|time| time.parse::<i64>().unwrap() / 60 * 60).collect();
        let next_after = |now: &i64| {
            let mut import = s.command("--json schedule import crontab --dry-run");
            let rows = expect(0, import.env("LD_PRELOAD", &clock).env("NOW", now.to_string()), b"").stdout;
            Some(millis(&serde_json::from_str::<serde_json::Value>(&rows).unwrap()[0]["next_at"]) / 1000)
        };
        let times = std::iter::successors(Some(START), next_after).skip(1);
        let ours: Vec<_> = times.take(FIRINGS).take_while(|time| *time < START + HORIZON).collect();
        assert!(!theirs.is_empty(), "cron never fires {job}");
        assert_eq!(ours, theirs, "{job}");
    }
}

/// What each job saw, by the name of its file.
fn take_records(s: &Sandbox) -> BTreeMap<String, String> {
    let read =
        |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
    let records = fs::read_dir(s.path("seen")).unwrap().flatten().map(read).collect();
    fs::remove_dir_all(s.path("seen")).unwrap();
    records
}

#[test]
fn jobs_get_the_command_input_environment_and_directory_that_cron_gives_them() {
    let s = Sandbox::new();
    let Some(mut cron) = cron(&s, &[]) else { return };
    // It stands in for the shell. What it leaves out of the environment is qlane's own, or the worker's.
    let here = s.path("").display().to_string();
    let record = format!(
        r#"{{ printf '<%s>\n' "$@" "$(pwd -P)"; cat; echo .; env | grep -Ev '^(QLANE_[^=]*|TZ|USER|TMPDIR|PWD|_)=' | sort; }} >{here}part-$JOB
        mv {here}part-$JOB {here}seen/$JOB"#
    );
    script(&s, "probe", &record);
    let mut crontab = format!("JOB=0\n@reboot {here}probe $0\nSHELL={here}probe\n");
    let mut count = 1;
    for line in shapes().lines() {
        match command_of(line) {
            Some(command) => crontab += &format!("JOB={count}\n@reboot {command}\n"),
            None => crontab += &format!("{line}\n"),
        }
        count += usize::from(command_of(line).is_some());
    }
    s.write("crontab", crontab);

    fs::create_dir(s.path("seen")).unwrap();
    let daemon = s.start(&mut cron);
    until("cron has run every job", || fs::read_dir(s.path("seen")).unwrap().count() == count);
    drop(daemon);
    let theirs = take_records(&s);

    fs::create_dir(s.path("seen")).unwrap();
    for name in s.ok("schedule import crontab -o ids").stdout.lines() {
        s.ok(&format!("schedule run {name}"));
    }
    s.drain(0);
    let ours = take_records(&s);
    let differing: Vec<_> = theirs
        .iter()
        .filter(|(job, seen)| ours.get(*job) != Some(seen))
        .map(|(job, seen)| (seen, ours.get(job)))
        .collect();
    assert!(differing.is_empty(), "what cron gave, and what qlane did: {differing:#?}");
}

//! `metrics` as Prometheus sees it.

use std::{fs, os::unix::fs::MetadataExt};

use super::hook::*;
use crate::handlers::kit::{assert_has, load};

#[test]
fn every_sample_is_declared_and_has_no_timestamp_and_no_key() {
    let s = failing("");
    s.ok(&format!("alert add a -q q --errors 0 {HOOK}"));
    load(&s, "secret:bad secret:2 secret:3 fine");
    s.drain(5);
    let page = s.ok("metrics").stdout;
    assert!(page.ends_with('\n') && !page.contains("secret"));
    for line in page.lines().filter(|line| !line.starts_with('#')) {
        let (series, value) = line.split_once(' ').unwrap();
        let name = series.split('{').next().unwrap();
        assert!(name.starts_with("qlane_") && value.parse::<f64>().is_ok(), "{line}");
        let family = name.trim_end_matches("_sum").trim_end_matches("_count");
        assert_eq!(page.matches(&format!("# TYPE {family} ")).count(), 1, "{line}");
    }
    for sample in [
        r#"pending_messages{queue="q"} 2"#,
        r#"failed_messages{queue="q"} 1"#,
        r#"held_lanes{queue="q"} 1"#,
        r#"processed_total{queue="q"} 1"#,
        r#"queue_status{queue="q",status="hold"} 1"#,
        r#"queue_status{queue="q",status="ready"} 0"#,
        r#"alert_firing{alert="a"} 1"#,
        "workers 0",
    ] {
        assert_has(&page, &format!("\nqlane_{sample}\n"));
    }
}

#[test]
fn the_counter_does_not_fall_when_messages_are_deleted() {
    let s = failing("");
    load(&s, "1 2");
    s.drain(0);
    s.ok("message delete 1 2 --yes");
    s.ok("metrics")
        .stdout_has("qlane_processed_total{queue=\"q\"} 2\n")
        .stdout_has("qlane_done_messages{queue=\"q\"} 0\n");
}

#[test]
fn the_textfile_is_replaced_by_a_rename_and_others_can_read_it() {
    let s = failing("");
    fs::create_dir(s.path("prom")).unwrap();
    s.write("prom/qlane.prom", "old");
    let old = fs::File::open(s.path("prom/qlane.prom")).unwrap();
    assert_eq!(s.ok("metrics --textfile prom/qlane.prom").stdout, "");
    assert_eq!(fs::read_to_string(s.path("prom/qlane.prom")).unwrap(), s.ok("metrics").stdout);
    assert_eq!(fs::metadata(s.path("prom/qlane.prom")).unwrap().mode(), old.metadata().unwrap().mode());
    assert_eq!(std::io::read_to_string(old).unwrap(), "old");
    assert_eq!(fs::read_dir(s.path("prom")).unwrap().count(), 1);
}

#[test]
fn the_textfile_never_replaces_the_database_or_a_directory() {
    let s = failing("");
    if s.is_on_file() {
        s.exits(2, "metrics --textfile q.db");
    }
    s.exits(2, "metrics --textfile .");
    s.exits(1, "metrics --textfile missing/qlane.prom").stderr_has("missing/qlane.prom");
    s.ok("queue show q");
}

#[test]
fn every_attempt_is_counted_and_timed_though_no_message_is_kept() {
    let s = failing("--keep 0 --max-attempts 2 --retry-interval 1ms");
    s.ok("queue set q --exec 'sleep 0.05; ./handler'");
    load(&s, "bad fine");
    s.exits(5, "run-workers --until-empty");
    let page = s.ok("metrics").stdout;
    let sample = |name: &str| -> f64 {
        let start = format!("qlane_{name}{{queue=\"q\"}} ");
        page.lines().find_map(|line| line.strip_prefix(&start)).unwrap().parse().unwrap()
    };
    assert_eq!(["failed_attempts_total", "run_seconds_count", "wait_seconds_count"].map(sample), [2.0, 3.0, 2.0]);
    assert!(sample("run_seconds_sum") >= 0.15 && sample("wait_seconds_sum") >= 0.05, "{page}");
}

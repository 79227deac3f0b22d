//! What leads a newcomer to the right command.

use super::kit::with_queue;
use crate::{
    help_pages,
    support::{Sandbox, expect},
};

#[test]
fn every_command_is_in_one_group_of_the_first_page() {
    let s = Sandbox::new();
    // The manual pages come from the commands themselves, and the first page from the list of groups.
    s.ok("man --dir man");
    let files = std::fs::read_dir(s.path("man")).unwrap();
    let mut known: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    let pages = help_pages::below(&s, "");
    let mut listed: Vec<_> = pages.iter().map(|page| format!("qlane-{}.1", page.command.replace(' ', "-"))).collect();
    listed.push("qlane.1".to_owned());
    known.sort();
    listed.sort();
    assert_eq!(listed, known, "see GROUPS in src/cli/help.rs");
}

#[test]
fn the_first_page_begins_with_the_basics_and_fits_80_columns() {
    let s = Sandbox::new();
    let bare = expect(2, s.command("").env("COLUMNS", "80"), b"").stderr;
    let long = expect(0, s.command("--help").env("COLUMNS", "80"), b"").stdout;
    for page in [bare, long] {
        assert!(page.contains("<COMMAND>\n\nRun work:\n  each "), "{page}");
        assert!(page.contains("| qlane each -- ") && page.contains("qlane submit -- "));
        assert_eq!(page.lines().find(|line| line.chars().count() > 80), None);
    }
}

#[test]
fn the_global_options_come_last_on_every_page() {
    for page in help_pages::below(&Sandbox::new(), "") {
        let headings: Vec<_> = page.text.lines().filter(|line| line.ends_with(':') && !line.starts_with(' ')).collect();
        assert!(headings.ends_with(&["Global options:", "Examples:"]), "{}: {headings:?}", page.command);
    }
}

#[test]
fn list_show_and_cancel_need_no_noun() {
    let s = with_queue("");
    let id = s.id("enqueue -q q x");
    assert_eq!(s.json("list")[0]["id"], id);
    s.ok(&format!("cancel {id}"));
    assert_eq!(s.json(&format!("show {id}"))["state"], "cancelled");
}

#[test]
fn a_near_miss_points_to_the_command() {
    let s = Sandbox::new();
    for (typed, meant) in [
        ("ls", "list"),
        ("ls queue", "queue list"),
        ("rm 3", "message delete"),
        ("ps", "worker list"),
        ("add x", "submit"),
        ("run", "run-workers"),
        ("queues", "queue list"),
        ("jobs", "list"),
        ("tail 3", "logs --follow"),
        ("kill 3", "cancel"),
        ("count", "message count"),
        ("tree 3", "message tree"),
        ("defer", "message defer"),
        ("queue ls", "queue list"),
        ("--db queue schedule rm x", "schedule delete"),
        ("queue create x", "queue add"),
    ] {
        s.exits(2, typed).stderr_has(&format!("`qlane {meant}`"));
    }
    s.exits(2, "enqeue").stderr_has("'enqueue'");
}

#[test]
fn a_line_of_shell_in_place_of_a_program_is_refused_with_a_hint() {
    let s = Sandbox::new().initialised();
    s.exits(2, "submit -- 'a | b'").stderr_has("sh -c 'a | b'");
    s.exits(2, "schedule add nightly --every 1h -- 'a | b'").stderr_has("sh -c 'a | b'");
    assert_eq!(s.ok("submit -- sh -c 'a | b'").stderr, "");
    std::os::unix::fs::symlink("/bin/sh", s.path("my tool")).unwrap();
    assert_eq!(s.ok("submit -- './my tool'").stderr, "");
}

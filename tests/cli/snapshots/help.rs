//! Every help page. The sandbox has no terminal and no `COLUMNS`, so help is 100 columns wide and has no colour.

use std::collections::BTreeMap;

use super::{assert_exact, transcript};
use crate::{help_pages, support::Sandbox};

#[test]
fn the_root_page() {
    assert_exact("help-root", &transcript(&Sandbox::new(), 0, &["--help", "-h"]));
}

/// Each noun has a snapshot with its verbs, and the commands without a noun share one.
#[test]
fn the_page_of_every_command() {
    let s = Sandbox::new();
    let mut groups = BTreeMap::<&str, Vec<String>>::new();
    let pages = help_pages::below(&s, "");
    for page in &pages {
        let group = match page.command.split_once(' ') {
            Some((noun, _)) => noun,
            None if page.is_noun => &page.command,
            None => "top-level",
        };
        groups.entry(group).or_default().push(format!("{} --help", page.command));
    }
    assert!(groups.contains_key("queue"), "the list of commands was not found in the help");

    // Left out where they repeat, so that a change to one is a change to one snapshot.
    let init = s.ok("init --help").stdout;
    let global_options = &init[init.find("Global options:").unwrap()..init.find("Examples:").unwrap()];
    for (group, lines) in groups {
        let text = transcript(&s, 0, &lines).replace(global_options, "[global options]\n\n");
        assert_exact(&format!("help-{group}"), &text);
    }
}

//! Finds every command by following the lists in the binary's own help.

use crate::support::Sandbox;

pub struct HelpPage {
    /// The words after `qlane`, such as `queue add`.
    pub command: String,
    /// Its line in its parent's list.
    pub summary: String,
    pub text: String,
    /// Whether it has subcommands.
    pub is_noun: bool,
}

/// The page of every command under `parent`, in the order of the help. Each noun comes before its verbs.
pub fn below(s: &Sandbox, parent: &str) -> Vec<HelpPage> {
    let help = s.ok(&format!("{parent} --help")).stdout;
    let mut pages = Vec::new();
    for (name, summary) in subcommands(&help) {
        let command = format!("{parent} {name}").trim().to_owned();
        let text = s.ok(&format!("{command} --help")).stdout;
        let is_noun = !subcommands(&text).is_empty();
        let verbs = if is_noun { below(s, &command) } else { Vec::new() };
        pages.push(HelpPage { command, summary: summary.to_owned(), text, is_noun });
        pages.extend(verbs);
    }
    pages
}

/// The name and the summary of each command that a page lists, except `help`.
fn subcommands(help: &str) -> Vec<(&str, &str)> {
    // The first page has a heading for each job, between its usage and its options.
    let is_first_page = help.contains("\nUsage: qlane [OPTIONS] <COMMAND>");
    let list: Vec<_> = if is_first_page {
        let groups = help.lines().take_while(|line| *line != "Global options:");
        groups.filter(|line| line.starts_with("  ")).collect()
    } else {
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty()).collect()
    };
    // A line that is indented further continues the summary above it.
    list.into_iter()
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.trim().split_once(' '))
        .filter(|(name, _)| *name != "help")
        .map(|(name, summary)| (name, summary.trim()))
        .collect()
}

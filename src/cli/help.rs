//! Arranges the help: the commands by job on the first page, and the global options last on every page.

use clap::{ArgMatches, Command};

/// The first page's headings, each with its commands. A new command needs its name here.
const GROUPS: &[(&str, &[&str])] = &[
    ("Run work", &["each", "submit", "enqueue", "run-workers", "serve", "wait"]),
    ("Look and repair", &["list", "show", "logs", "why", "retry", "cancel", "status", "top", "stats"]),
    ("Manage", &["queue", "message", "schedule", "worker", "mapping", "group"]),
    ("Monitor", &["alert", "check", "metrics", "events"]),
    ("Publish an application's changes", &["source", "object", "profile", "subscriber", "service", "pipeline"]),
    ("Administer", &["system", "config", "export", "apply", "db", "init", "completions", "man"]),
];

/// Lists the commands under [`GROUPS`], since clap has only one heading for them all.
pub fn with_groups(root: Command) -> Command {
    let (header, literal) = (root.get_styles().get_header(), root.get_styles().get_literal());
    let width = root.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut list = String::new();
    for (heading, names) in GROUPS {
        list += &format!("{header}{heading}:{header:#}\n");
        for command in names.iter().filter_map(|name| root.find_subcommand(name)) {
            let summary = command.get_about().cloned().unwrap_or_default();
            list += &format!("  {literal}{:width$}{literal:#}  {summary}\n", command.get_name());
        }
        list.push('\n');
    }
    let options = format!("{header}Global options:{header:#}\n{{options}}");
    root.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{options}{{after-help}}"))
}

/// A command's arguments, placed before the global ones.
///
/// clap prints headings in the order of their first arguments, and a deferred command inherits the global
/// options before it has any of its own.
pub struct GlobalsLast<A>(pub A);

impl<A: clap::Args> clap::Args for GlobalsLast<A> {
    fn augment_args(command: Command) -> Command {
        let inherited: Vec<_> = command.get_arguments().map(|arg| arg.get_id().clone()).collect();
        let mut command = A::augment_args(command);
        for id in inherited {
            // Changing an argument moves it to the end.
            command = command.mut_arg(id, |arg| arg);
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        A::augment_args_for_update(command)
    }
}

impl<A: clap::FromArgMatches> clap::FromArgMatches for GlobalsLast<A> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        A::from_arg_matches(matches).map(Self)
    }

    fn from_arg_matches_mut(matches: &mut ArgMatches) -> Result<Self, clap::Error> {
        A::from_arg_matches_mut(matches).map(Self)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.update_from_arg_matches(matches)
    }
}

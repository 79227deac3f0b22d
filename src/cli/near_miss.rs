//! Points from a word that other tools use, such as `ls`, to the command that does that here.
//!
//! They are hints and not aliases, so that scripts have one spelling and the words stay free.

use clap::{
    Command, CommandFactory,
    error::{ContextKind, ContextValue},
};

use super::Cli;

/// Words that are tried in place of a command, and the commands that may be meant.
const COMMANDS: &[(&[&str], &[&str])] = &[
    (&["ls"], &["list", "queue list"]),
    (&["jobs", "tasks", "messages", "find", "search"], &["list"]),
    (&["ps"], &["list --state running", "worker list"]),
    (&["rm", "del", "delete", "remove", "purge", "clean", "clear"], &["message delete", "queue delete"]),
    (&["add", "create", "new"], &["submit", "enqueue", "queue add"]),
    (&["push", "put", "send", "publish"], &["enqueue"]),
    (&["run", "exec"], &["submit", "each", "run-workers"]),
    (&["work", "serve", "daemon"], &["run-workers"]),
    (&["start", "resume"], &["run-workers", "queue start"]),
    (&["stop", "pause"], &["queue stop", "system shutdown"]),
    (&["tail", "follow"], &["logs --follow"]),
    (&["log", "cat", "output"], &["logs"]),
    (&["kill", "abort"], &["cancel"]),
    (&["restart", "rerun"], &["retry"]),
    (&["get", "info", "inspect", "describe"], &["show", "queue show"]),
    (&["pop", "dequeue"], &["message take"]),
    (&["cron"], &["schedule add"]),
    (&["crontab"], &["schedule import"]),
    (&["watch"], &["top", "queue watch"]),
    (&["version"], &["--version"]),
];

/// The same after a noun. Only the verbs that the noun has are offered.
const VERBS: &[(&[&str], &[&str])] = &[
    (&["ls", "ps"], &["list"]),
    (&["create", "new", "add"], &["add", "enqueue", "submit"]),
    (&["rm", "del", "remove", "drop", "delete"], &["delete", "unset"]),
    (&["get", "info", "inspect", "describe", "status", "show"], &["show", "get", "list"]),
    (&["edit", "update", "change", "modify", "set"], &["set", "edit"]),
    (&["pause", "disable", "stop"], &["stop", "deactivate", "shutdown"]),
    (&["resume", "enable", "start"], &["start", "activate", "startup"]),
    (&["kill", "abort"], &["cancel"]),
    (&["tail", "log"], &["logs"]),
    (&["cp"], &["copy"]),
];

/// If the error is about an unknown command whose meaning is known, says that in place of clap's guess by spelling.
pub fn add_tip(error: &mut clap::Error) {
    let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand) else { return };
    let mut root = Cli::command();
    root.build();
    let before = std::env::args_os().skip(1).take_while(|arg| arg != word.as_str());
    let meant = match super::named_verb(before).and_then(|name| root.find_subcommand(name)) {
        Some(noun) => meant_after(noun, word),
        None => meant_at_top(&root, word),
    };
    if meant.is_empty() {
        return;
    }
    let lines: Vec<_> = meant.iter().map(|command| format!("`qlane {command}`")).collect();
    let tip = format!("try {}", lines.join(" or "));
    error.remove(ContextKind::SuggestedSubcommand);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
}

fn look_up(table: &[(&[&str], &'static [&'static str])], word: &str) -> &'static [&'static str] {
    table.iter().find(|(words, _)| words.contains(&word)).map_or(&[], |(_, meant)| meant)
}

fn meant_after(noun: &Command, word: &str) -> Vec<String> {
    let verbs = look_up(VERBS, word).iter().filter(|verb| noun.find_subcommand(verb).is_some());
    verbs.map(|verb| format!("{} {verb}", noun.get_name())).collect()
}

fn meant_at_top(root: &Command, word: &str) -> Vec<String> {
    let listed = look_up(COMMANDS, word);
    if !listed.is_empty() {
        return listed.iter().map(|command| (*command).to_owned()).collect();
    }
    let mut meant = Vec::new();
    for noun in root.get_subcommands() {
        let name = noun.get_name();
        if noun.find_subcommand(word).is_some() {
            meant.push(format!("{name} {word}"));
        } else if word.strip_suffix('s') == Some(name) && noun.find_subcommand("list").is_some() {
            meant.push(format!("{name} list"));
        }
    }
    // Nearly every noun has `set`, and a few of them show the pattern.
    meant.truncate(3);
    meant
}

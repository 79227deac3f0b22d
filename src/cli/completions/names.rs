//! The names of queues and other definitions that fit at a shell's cursor.

use std::time::Duration;

use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches};

use super::CURSOR;
use crate::{
    catalog::group,
    cli::{Cli, context::Global, prelude::*},
    engine::services,
    model::{Alert, Document, Object, Profile, Schedule, Source, Subscriber},
    store::{Creation, Location, Store, Tx},
};

const NOUNS: &[&str] = &["queue", "schedule", "alert", "group", "source", "object", "profile", "subscriber", "service"];

/// `None` if no name is wanted there, or the store cannot be read at once.
pub fn at_cursor(words: &[String]) -> Option<Vec<String>> {
    let mut root = Cli::command().ignore_errors(true);
    let matches = root.try_get_matches_from_mut(words.iter().cloned().map(expand_home)).ok()?;
    let noun = noun_at_cursor(&root, &matches)?;

    let location = Context::new(Global::from_arg_matches(&matches).ok()?).location().ok()?;
    if !location.address.exists() {
        return None;
    }
    let location = Location { is_default: false, lock_timeout: Duration::from_millis(50), ..location };
    let store = Store::open(&location, Creation::DefaultOnly).ok()?;
    let mut names = store.read(|tx| names_of(tx, noun)).ok()?;
    names.sort();
    names.dedup();
    Some(names)
}

/// The shell hands over its line as typed, and a `--db` often starts at home.
fn expand_home(word: String) -> String {
    let rest = word.strip_prefix("~/").or_else(|| word.strip_prefix("$HOME/"));
    match (rest, std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest).to_string_lossy().into_owned(),
        _ => word,
    }
}

/// The kind of thing that the argument at the cursor names.
fn noun_at_cursor(root: &Command, matches: &ArgMatches) -> Option<&'static str> {
    let (first, mut matches) = matches.subcommand()?;
    let mut command = root.find_subcommand(first)?;
    if let Some((verb, verb_matches)) = matches.subcommand() {
        command = command.find_subcommand(verb)?;
        matches = verb_matches;
    }
    // The `--group` of `init` is a Unix group.
    if first == "init" {
        return None;
    }
    let arg = command.get_arguments().find(|arg| has_cursor(arg, matches))?;
    let is_subject = arg.is_positional() && matches!(arg.get_id().as_str(), "name" | "from");
    if is_subject {
        // The name that `add` takes is a new one.
        return if command.get_name() == "add" { None } else { as_noun(first) };
    }
    let value_name = arg.get_value_names().and_then(|names| as_noun(names.first()?));
    value_name.or_else(|| as_noun(arg.get_long()?))
}

fn has_cursor(arg: &Arg, matches: &ArgMatches) -> bool {
    let Ok(Some(mut values)) = matches.try_get_raw(arg.get_id().as_str()) else { return false };
    values.any(|value| value.to_string_lossy().contains(CURSOR))
}

fn as_noun(word: &str) -> Option<&'static str> {
    NOUNS.iter().copied().find(|noun| noun.eq_ignore_ascii_case(word))
}

fn names_of(tx: &Tx, noun: &str) -> Result<Vec<String>> {
    match noun {
        "queue" => Ok(tx.queues()?.iter().map(|queue| queue.name.clone()).collect()),
        "group" => Ok(group::all(tx)?.into_iter().map(|group| group.name).collect()),
        "service" => Ok(services::all(tx)?.into_iter().map(|service| service.name).collect()),
        "schedule" => documents::<Schedule>(tx),
        "alert" => documents::<Alert>(tx),
        "source" => documents::<Source>(tx),
        "object" => documents::<Object>(tx),
        "profile" => documents::<Profile>(tx),
        "subscriber" => documents::<Subscriber>(tx),
        _ => Ok(Vec::new()),
    }
}

fn documents<D: Document>(tx: &Tx) -> Result<Vec<String>> {
    Ok(tx.list::<D>()?.iter().map(Document::name).collect())
}

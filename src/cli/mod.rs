//! The command line: a folder for each noun, and a file for each verb with its arguments and one
//! function. Rules belong in the layers below.
//!
//! A doc comment on an `Args` struct would replace its command's summary, so those have `//` ones.

/// Declares a noun's verbs, each with its summary and the module that has its `Args` and `run`.
macro_rules! verbs {
    ($($(#[$meta:meta])* $variant:ident($module:ident),)*) => {
        // Deferred, so that a command pays only for building its own arguments.
        #[derive(clap::Subcommand)]
        #[command(defer = true)]
        pub enum Verb {
            $($(#[$meta])* $variant(Box<$crate::cli::help::GlobalsLast<$module::Args>>),)*
        }

        impl Verb {
            pub fn run(self, cx: &mut $crate::cli::Context) -> $crate::model::Result<()> {
                match self {
                    $(Self::$variant(args) => $module::run(args.0, cx),)*
                }
            }
        }
    };
}

/// Makes a module's verbs the arguments of a noun, with examples for its help.
macro_rules! noun {
    ($examples:expr) => {
        #[derive(clap::Args)]
        #[command(after_help = $examples, arg_required_else_help = true)]
        pub struct Args {
            #[command(subcommand)]
            verb: Verb,
        }

        pub fn run(args: Args, cx: &mut $crate::cli::Context) -> $crate::model::Result<()> {
            args.verb.run(cx)
        }
    };
}

/// The end of a command's help.
macro_rules! examples {
    ($($line:literal),+ $(,)?) => { concat!("Examples:", $("\n  ", $line),+) };
}

mod alert;
mod apply;
mod check;
mod completions;
mod config;
mod consent;
mod context;
mod db;
mod defining;
mod detach;
mod each;
mod events;
mod export;
mod gate;
mod group;
mod help;
mod init;
mod man;
mod mapping;
mod message;
mod metrics;
mod near_miss;
mod object;
mod on_demand;
mod passwords;
mod paths;
mod pipeline;
mod profile;
mod queue;
mod run_workers;
mod schedule;
mod serve;
mod service;
mod source;
mod stats;
mod subscriber;
mod system;
mod top;
mod unserved;
mod worker;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};
pub use context::Context;

use self::{
    message::{cancel, enqueue, list, logs, retry, show, submit, wait, why},
    system::status,
};
use crate::model::Result;

/// What nearly every verb needs.
mod prelude {
    pub use serde::Serialize;

    pub use super::Context;
    pub(crate) use crate::{
        model::{Error, ErrorKind, Result, Span, text::plural},
        output::{self, Row, note},
        store::Scope,
    };
}

#[derive(Parser)]
#[command(name = "qlane", version, about, max_term_width = 100, arg_required_else_help = true)]
#[command(after_help = examples!(
    "ls *.log | qlane each -- gzip {}",
    "qlane submit -- ffmpeg -i talk.mov talk.mp4",
    "qlane queue add profiles --partition-by user --exec ./sync.sh --max-threads 4",
    "qlane enqueue -q profiles --from changes.jsonl",
    "qlane run-workers --drain",
    "qlane list; qlane logs 42; qlane why 42; qlane retry 42",
))]
pub struct Cli {
    #[command(subcommand)]
    verb: Verb,
    #[command(flatten)]
    global: context::Global,
}

// Each of these also needs a place in `help::GROUPS`.
verbs! {
    /// Add messages to a queue
    Enqueue(enqueue),
    /// Add a command to run
    Submit(submit),
    /// Run a command for each line of stdin, now and in parallel
    Each(each),
    /// Run the queues' handlers
    RunWorkers(run_workers),
    /// Take webhooks and other messages over HTTP
    Serve(serve),
    /// Show the whole database at a glance
    Status(status),
    /// Watch the queues live
    Top(top),
    /// Show how much each queue has done lately, and how fast
    Stats(stats),
    /// List messages, in id order
    List(list),
    /// Show everything about one message
    Show(show),
    /// Explain why a message is not running
    Why(why),
    /// Print a message's output
    Logs(logs),
    /// Run failed messages again
    Retry(retry),
    /// Give up on messages, and release what waits behind them
    Cancel(cancel),
    /// Wait for messages to finish
    Wait(wait),
    /// Define, inspect, stop and start queues
    Queue(queue),
    /// Add, inspect and repair messages
    Message(message),
    /// See the running workers
    Worker(worker),
    /// Enqueue messages or commands at set times
    Schedule(schedule),
    /// Route messages to queues by who sends them and what they ask
    Mapping(mapping),
    /// Give an integration's related message types one queue
    Group(group),
    /// Name an application's database, to publish its changes
    Source(source),
    /// Capture the changes to a table and its children
    Object(object),
    /// Choose what subscribers are told of an object
    Profile(profile),
    /// Deliver published changes somewhere
    Subscriber(subscriber),
    /// Give a phase of the change pipeline its own agents and pace
    Service(service),
    /// See the change pipeline at a glance
    Pipeline(pipeline),
    /// Send notices when a backlog, age or failures pass a threshold
    Alert(alert),
    /// Report health for Nagios and its kin
    Check(check),
    /// Print metrics for Prometheus
    Metrics(metrics),
    /// Show who stopped, changed, retried, cancelled or deleted what
    Events(events),
    /// Shut all processing down, or start it up
    System(system),
    /// Settings of the whole database
    Config(config),
    /// Print every definition as TOML
    Export(export),
    /// Make the definitions match a TOML file
    Apply(apply),
    /// Back up, restore, check and compact the database
    Db(db),
    /// Create the database: a file, or a schema on PostgreSQL
    Init(init),
    /// Print completions for a shell
    Completions(completions),
    /// Print or install the manual pages
    Man(man),
}

/// Knows only the commands that the line mentions. Giving every command the global options is a
/// fifth of an enqueue's own work, and only help and errors need that.
fn parse_quickly() -> Result<Cli, clap::Error> {
    let (all, words) = (Cli::command(), std::env::args_os().collect::<Vec<_>>());
    let mentioned = all.get_subcommands().filter(|verb| words.iter().any(|word| word == verb.get_name()));
    let few = clap::Command::new("qlane").args(all.get_arguments().cloned()).subcommands(mentioned.cloned());
    Cli::from_arg_matches_mut(&mut few.try_get_matches_from(words)?)
}

/// Parses with every command known, for help and for errors.
fn parse_fully(words: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let mut root = help::with_groups(Cli::command());
    let mut matches = root.try_get_matches_from_mut(words)?;
    Cli::from_arg_matches_mut(&mut matches).map_err(|error| error.format(&mut root))
}

/// The command that these words name. clap cannot say, if it stopped at a mistake before that word.
fn named_verb(mut words: impl Iterator<Item = OsString>) -> Option<OsString> {
    let all = Cli::command();
    let takes_value = |word: &OsString| {
        let mut options = all.get_arguments().filter(|option| option.get_action().takes_values());
        options.any(|option| {
            option.get_long().is_some_and(|long| *word == *format!("--{long}"))
                || option.get_short().is_some_and(|short| *word == *format!("-{short}"))
        })
    };
    while let Some(word) = words.next() {
        if takes_value(&word) {
            words.next();
        } else if all.find_subcommand(&word).is_some() {
            return Some(word);
        }
    }
    None
}

/// Returns the exit code of a command that has said all it has to say.
pub fn run() -> Result<u8> {
    let cli = match parse_quickly().or_else(|_| parse_fully(std::env::args_os())) {
        Ok(cli) => cli,
        // It is no command, so that help and completions never list it.
        Err(_) if std::env::args_os().nth(1).is_some_and(|word| word == completions::REQUEST) => {
            completions::print_candidates();
            return Ok(0);
        }
        Err(mut error) => {
            // clap quotes the word that it refuses.
            if passwords::public_words().ne(std::env::args_os()) {
                error = parse_fully(passwords::public_words()).err().unwrap_or(error);
            }
            near_miss::add_tip(&mut error);
            let _ = error.print();
            let is_help = !error.use_stderr();
            return Ok(if is_help {
                0
            } else if named_verb(std::env::args_os().skip(1)).is_some_and(|verb| verb == "check") {
                check::report_bad_usage(&error)
            } else {
                2
            });
        }
    };
    let mut cx = Context::new(cli.global);
    let result = cli.verb.run(&mut cx);
    let flushed = cx.out.end_line_on_terminal();
    match result.and(flushed) {
        // A reader that leaves early is no error, and must not turn a bad status into a good one either.
        Err(error) if error.kind != crate::model::ErrorKind::StdoutClosed => Err(passwords::hide_in(error)),
        _ => Ok(cx.exit_code),
    }
}

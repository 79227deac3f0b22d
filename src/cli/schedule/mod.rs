mod add;
mod delete;
mod import;
mod list;
mod run;
mod runs;
mod set;
mod show;
mod start;
mod stop;
mod worker_advice;

use std::{ffi::OsString, path::PathBuf};

use crate::{
    catalog,
    cli::{
        message::{MessageArgs, submit},
        prelude::*,
    },
    engine::{self, schedules},
    model::{Command, MessageId, Missed, OptionFields, Overlap, RunState, Schedule, Seconds, Timestamp},
    store::Tx,
    sys::{calendar, clock},
};

noun!(examples!(
    "crontab -l | qlane schedule import -",
    "qlane schedule add backup --cron '30 2 * * *' -- ./backup.sh",
    "qlane schedule list",
    "qlane schedule runs backup",
));

verbs! {
    /// Add a schedule. Any running worker fires it
    Add(add),
    /// Make a schedule of each job in a crontab
    Import(import),
    /// List schedules with their next times, in the local zone
    List(list),
    /// Show one schedule
    Show(show),
    /// List a schedule's runs, newest first
    Runs(runs),
    /// Change a schedule
    Set(set),
    /// Delete a schedule
    Delete(delete),
    /// Fire a schedule now, and print the run's number, which is its first message's id
    Run(run),
    /// Stop firing a schedule
    Stop(stop),
    /// Fire a stopped schedule again, from its next time
    Start(start),
}

// What `add` and `set` can say.
#[derive(clap::Args)]
#[command(mut_arg("at", |arg| arg.hide(true)))]
struct Flags {
    /// When to fire: minute, hour, day, month and weekday, or a word such as @daily or @reboot
    #[arg(long, value_name = "EXPR", conflicts_with = "every")]
    cron: Option<String>,
    /// The zone of --cron, such as Europe/Berlin [default: the local one]
    #[arg(long, value_name = "ZONE")]
    tz: Option<String>,
    /// Fire at this interval, the first time one interval from now
    #[arg(long, value_name = "D", value_parser = Span::positive)]
    every: Option<Span>,
    /// After times that passed with no worker running, fire once or skip them [default: once]
    #[arg(long, value_name = "once|skip", ignore_case = true, hide_possible_values = true)]
    missed: Option<Missed>,
    /// While the last run is going, skip a firing, make it wait, or start it [default: skip for a command, else allow]
    #[arg(long, value_name = "skip|queue|allow", ignore_case = true, hide_possible_values = true)]
    overlap: Option<Overlap>,
    /// Mail the output of each run that printed something or failed
    #[arg(long, value_name = "ADDR,...", value_delimiter = ',')]
    mail: Vec<String>,
    /// The payload of each message
    #[arg(long, value_name = "TEXT", conflicts_with = "args", allow_hyphen_values = true)]
    payload: Option<String>,
    /// With a command, pass this variable on: NAME=VALUE, or NAME for its present value
    #[arg(long, value_name = "NAME[=VALUE]", requires = "args")]
    env: Vec<OsString>,
    /// With a command, the directory to run it in [default: this one]
    #[arg(long, value_name = "PATH", conflicts_with = "payload")]
    dir: Option<PathBuf>,
    /// Instead of a payload, a command to submit, after `--`
    #[arg(value_name = "PROGRAM", last = true)]
    args: Vec<OsString>,
    #[command(flatten)]
    message: MessageArgs,
}

/// What the flags say of the command.
#[derive(Clone)]
enum CommandChange {
    None,
    Replace(Command),
    Move(PathBuf),
}

impl Flags {
    fn command(&self) -> Result<CommandChange> {
        if self.args.is_empty() && self.dir.is_none() {
            return Ok(CommandChange::None);
        }
        let dir = submit::directory(self.dir.as_deref())?;
        if self.args.is_empty() {
            return Ok(CommandChange::Move(dir));
        }
        let command = submit::command(self.args.clone(), &self.env, dir)?;
        super::message::program::warn_if_missing(&command);
        Ok(CommandChange::Replace(command))
    }

    /// Changes what was named. `command` is what [`Self::command`] gave.
    fn apply_to(&self, mut schedule: Schedule, command: CommandChange) -> Result<Schedule> {
        if self.cron.is_some() {
            schedule.cron.clone_from(&self.cron);
            schedule.every = None;
            schedule.tz = schedule.tz.or_else(calendar::local_zone);
        } else if self.every.is_some() {
            schedule.cron = None;
            schedule.every = self.every;
            schedule.tz = None;
        }
        schedule.tz = self.tz.clone().or(schedule.tz);
        schedule.missed = self.missed.unwrap_or(schedule.missed);
        schedule.overlap = self.overlap.or(schedule.overlap);
        if !self.mail.is_empty() {
            schedule.mail = self.mail.iter().map(|address| address.trim().to_owned()).collect();
        }
        if let Some(payload) = &self.payload {
            schedule.payload.clone_from(payload);
            schedule.options.command = None;
        }
        match (command, &mut schedule.options.command) {
            (CommandChange::None, _) => {}
            (CommandChange::Replace(new), command) => {
                schedule.payload.clear();
                *command = Some(new);
            }
            (CommandChange::Move(dir), Some(command)) => command.dir = dir.into(),
            (CommandChange::Move(_), None) => {
                return Err(Error::usage("--dir is for a schedule that runs a command")
                    .hint("write `-- PROGRAM ARG...`, or set --dir on the queue"));
            }
        }
        schedule.options.overlay(&self.message.options);
        Ok(schedule)
    }
}

#[derive(Default, Serialize)]
struct ScheduleRow {
    name: String,
    /// `cron` or `every`, as one would say it.
    when: String,
    cron: Option<String>,
    tz: Option<String>,
    every_seconds: Option<Seconds>,
    missed: Missed,
    stopped: bool,
    next_at: Option<Timestamp>,
    last_at: Option<Timestamp>,
    last_message: Option<MessageId>,
    last_state: Option<RunState>,
    last_success_at: Option<Timestamp>,
    /// The firings since `last_at` that `--overlap skip` or dedup has swallowed.
    skipped: u64,
    error: Option<String>,
    payload: String,
    dir: Option<String>,
    #[serde(flatten)]
    options: OptionFields,
    overlap: Overlap,
    mail: Vec<String>,
    stdin: Option<String>,
    /// Only the names, since the values may be secrets.
    env: Vec<String>,
    /// The prefix of the import that it belongs to.
    imported: Option<String>,
}

impl Row for ScheduleRow {
    // A narrow terminal loses the last ones first, and how it is going matters more than what it runs.
    const COLUMNS: &[&str] = &[
        "name",
        "when",
        "next_at",
        "last_state?",
        "last_success_at?",
        "skipped?",
        "last_at?",
        "tz?",
        "queue?",
        "payload?",
        "error?",
    ];
}

impl ScheduleRow {
    fn read(tx: &Tx, name: &str) -> Result<Self> {
        let (mut schedule, state) = (tx.get::<Schedule>(name)?, schedules::state(tx, name)?);
        if schedule.is_command() {
            schedule = catalog::schedule::spelled_out(tx, schedule)?;
        }
        let overlap = schedule.overlap();
        let payload = String::from_utf8_lossy(&schedule.message_payload()).into_owned();
        let Schedule { name, cron, tz, every, missed, mail, imported, options, .. } = schedule;
        let command = options.command.as_ref();
        let when = cron.clone().unwrap_or_else(|| format!("every {}", every.unwrap_or_default()));
        Ok(Self {
            name,
            when: if state.is_stopped() { format!("{when} (stopped)") } else { when },
            cron,
            tz,
            every_seconds: every.map(Seconds),
            missed,
            stopped: state.is_stopped(),
            next_at: state.next_time(),
            last_at: state.last_fired,
            last_message: state.last_message,
            last_state: engine::runs::latest(tx, &state)?.map(|run| run.state),
            last_success_at: state.last_success,
            skipped: state.skipped,
            error: state.error,
            payload,
            dir: command.map(|command| command.dir.lossy()),
            overlap,
            mail,
            stdin: command.and_then(|command| Some(command.stdin.as_ref()?.lossy())),
            env: command.iter().flat_map(|command| &command.env).map(|(name, _)| name.clone()).collect(),
            imported,
            options: OptionFields(options),
        })
    }

    fn next_in_words(&self) -> String {
        let zone = if self.tz.is_some() && self.tz != calendar::local_zone() { ", this machine's time" } else { "" };
        match self.next_at {
            Some(next) => format!("It fires next at {}{zone}.", clock::local(next)),
            None if self.stopped => "It is stopped.".to_owned(),
            None => "It fires after the next boot.".to_owned(),
        }
    }
}

/// What `stop` and `start` have in common.
fn switch(cx: &mut Context, name: &str, stopped: bool) -> Result<()> {
    let (changed, row) =
        cx.open()?.write(Scope::All, |tx| Ok((schedules::switch(tx, name, stopped)?, ScheduleRow::read(tx, name)?)))?;
    let message = match (changed, stopped) {
        (true, true) => format!("Schedule {name} stopped."),
        (true, false) => format!("Schedule {name} started. {}", row.next_in_words()),
        (false, _) => format!("Schedule {name} was {} already.", if stopped { "stopped" } else { "started" }),
    };
    cx.out.changed(&row, message)
}

//! What `enqueue`, `submit` and schedules have in common: a message's options, and what is printed of it.

use std::{cell::Cell, collections::BTreeMap, io::Write, sync::Arc};

use super::{program, relay};
use crate::{
    cli::{
        on_demand,
        prelude::*,
        unserved::{self, Lookout},
    },
    engine::{inbox, runs},
    inspect::{
        follow::OutputReader,
        survey::Survey,
        wait::{Awaited, Mark},
    },
    intake::{self, Accepted, Intake},
    model::{After, IdList, MessageId, Options, Parent, Queue, Route, ScheduleMark},
    output::{Format, terminal::Stream},
    store::{Purpose, Store, Tx},
    sys::clock,
};

const AFTER: &str = "After other messages";

// Only this layer knows the local time zone.
#[derive(clap::Args)]
#[command(mut_arg("at", |arg| arg.value_parser(clock::parse_time)))]
pub struct MessageArgs {
    #[command(flatten)]
    pub options: Options,
}

/// Leaves the routing options, which commands rarely have, to `--help`.
pub fn shorten_help(arg: clap::Arg) -> clap::Arg {
    let is_for_routing = Route::default().fields().any(|(name, _)| arg.get_id() == name);
    if is_for_routing { arg.hide_short_help(true) } else { arg }
}

// Not for schedules, since an id means nothing to a later firing.
#[derive(clap::Args)]
pub struct AfterArgs {
    /// Start only once these messages are done, in whichever queues; repeatable
    #[arg(long, value_name = "ID,...", help_heading = AFTER)]
    after: Vec<IdList>,
    /// Start only once every message of this package is done
    #[arg(long, value_name = "N", help_heading = AFTER)]
    after_package: Option<MessageId>,
    /// Also start if they have failed or were cancelled, as a clean-up should
    #[arg(long, help_heading = AFTER)]
    always: bool,
}

impl AfterArgs {
    pub fn after(self) -> After {
        let mut after = After { ids: Vec::new(), package: self.after_package, always: self.always };
        after.add_ids(self.after.into_iter().flat_map(|list| list.0));
        after
    }
}

// What happens once messages have been checked.
#[derive(clap::Args)]
pub struct Afterwards {
    /// Wait for the outcome; exit 5 if it is not done
    #[arg(long)]
    pub wait: bool,
    /// With --wait, print its stdout and stderr as it runs; the id goes to stderr
    #[arg(long, requires = "wait", conflicts_with_all = ["from", "dry_run"])]
    print: bool,
    /// With --wait, give up after this long, with exit code 6
    #[arg(long, value_name = "D", requires = "wait")]
    timeout: Option<Span>,
    /// Check everything and say where it would go, but store nothing
    #[arg(long, conflicts_with = "wait")]
    pub dry_run: bool,
    /// With --from, print the package's number instead of the ids, for --after-package
    #[arg(long, conflicts_with = "dry_run", help_heading = AFTER)]
    pub print_package: bool,
}

impl Afterwards {
    /// The exit code of a wait is the messages' outcome, even after `| head`.
    pub fn prepare(&self, cx: &mut Context) {
        if self.wait {
            cx.out.outlast_reader();
        }
    }
}

#[derive(Default, Serialize)]
pub struct AcceptedRow {
    /// Null in a dry run.
    id: Option<MessageId>,
    queue: String,
    duplicate: bool,
    package: Option<MessageId>,
}

impl Row for AcceptedRow {
    const COLUMNS: &[&str] = &["id", "queue", "duplicate"];
    const JSON_ONLY: &[&str] = &["package"];

    fn write_id(&self, to: &mut dyn Write) -> std::io::Result<()> {
        self.id.map_or(Ok(()), |id| writeln!(to, "{id}"))
    }
}

impl AcceptedRow {
    pub fn new(accepted: &Accepted, dry_run: bool) -> Self {
        let (id, package) = if dry_run { (None, None) } else { (Some(accepted.id), accepted.package) };
        Self { id, queue: accepted.queue.name.clone(), duplicate: accepted.duplicate, package }
    }
}

/// New messages are printed as bare ids, unless another format is asked for.
pub fn print_ids(cx: &mut Context) {
    if cx.out.is_table() {
        cx.out.format = Format::Ids;
    }
}

/// The run that this command adds to, if a step of one has started it.
pub fn enclosing_run(cx: &Context) -> Result<Option<ScheduleMark>> {
    let Some(parent) = std::env::var(Parent::VARIABLE).ok().and_then(|text| text.parse().ok()) else { return Ok(None) };
    cx.open()?.read(|tx| runs::mark_for_child(tx, &parent))
}

pub fn add_one(cx: &mut Context, store: &Store, options: &Options, payload: Vec<u8>, then: &Afterwards) -> Result<()> {
    if then.print_package {
        return Err(
            Error::usage("--print-package is for the records of a file").hint("add --from FILE, or leave it out")
        );
    }
    intake::check(options)?;
    let adding = Adding::begin(store, then)?;
    let accepted = adding.write(Some(options), |tx| {
        let accepted = Intake::new(tx).add(options, payload.clone())?;
        program::refuse_if_missing(tx, &accepted, options)?;
        // Before the commit, no worker can have dropped any of its output.
        adding.reader.set(then.print.then(|| OutputReader::whole(store, tx, &accepted)).transpose()?);
        Ok(accepted)
    })?;
    options.command.iter().for_each(program::warn_if_missing);
    if then.print {
        note(accepted.id);
    } else {
        print_accepted(cx, &accepted, options, then.dry_run)?;
    }
    adding.conclude(cx, || [accepted.clone()].into_iter(), then.dry_run)
}

pub fn print_accepted(cx: &mut Context, accepted: &Accepted, options: &Options, dry_run: bool) -> Result<()> {
    if accepted.duplicate && Stream::Err.is_terminal() && !dry_run {
        let id = accepted.id;
        note(match options.dedup.debounce {
            Some(_) => format!("Message {id} has that dedup key, and will run this request."),
            None => format!("Nothing was added: message {id} has that dedup key."),
        });
    }
    print_ids(cx);
    cx.out.show(&AcceptedRow::new(accepted, dry_run))
}

/// One command's adding of messages, from before its first write to the end of its wait.
pub struct Adding<'a> {
    pub store: &'a Store,
    pub then: &'a Afterwards,
    /// Set with `--wait`.
    wait_since: Option<Mark>,
    /// Set with `--print`, once the message has its id.
    reader: Cell<Option<OutputReader<'a>>>,
}

/// What one command did in one queue.
struct QueueTotal {
    queue: Arc<Queue>,
    added: u64,
    duplicates: u64,
}

impl<'a> Adding<'a> {
    pub fn begin(store: &'a Store, then: &'a Afterwards) -> Result<Self> {
        let wait_since = if then.wait { Some(store.read(Mark::take)?) } else { None };
        Ok(Self { store, then, wait_since, reader: Cell::new(None) })
    }

    /// Runs `add`, and keeps its changes unless this is a dry run. `options` are those of all its messages, if
    /// they share them.
    pub fn write<T>(&self, options: Option<&Options>, add: impl Fn(&Tx) -> Result<T>) -> Result<T> {
        let add = |tx: &Tx| {
            let added = add(tx)?;
            runs::record(tx).map(|()| added)
        };
        // Nearly always the queue is named and the inbox is empty, and one transaction is enough.
        if let Some(queue) = options.and_then(|options| options.queue.as_deref()) {
            let add_first = |tx: &Tx| if tx.has_inbox_rows()? { Ok(None) } else { add(tx).map(Some) };
            if let Some(added) =
                self.store.write_for(Purpose::Adding(queue), !self.then.dry_run, Scope::queues([]), add_first)?
            {
                return Ok(added);
            }
        }
        if !self.then.dry_run {
            inbox::import_waiting(self.store)?;
        }
        let scope = match options {
            Some(options) => self.store.read(|tx| intake::scope(tx, options))?,
            None => Scope::All,
        };
        self.store.write_if(!self.then.dry_run, scope, add)
    }

    /// Sums up if asked to, warns a person if nothing will run the messages, and waits.
    pub fn conclude<I>(&self, cx: &mut Context, accepted: impl Fn() -> I, sum_up: bool) -> Result<()>
    where
        I: Iterator<Item = Accepted>,
    {
        let mut totals = BTreeMap::new();
        for Accepted { queue, duplicate, .. } in accepted() {
            let total = totals.entry(queue.id).or_insert(QueueTotal { queue, added: 0, duplicates: 0 });
            if duplicate {
                total.duplicates += 1;
            } else {
                total.added += 1;
            }
        }
        // Before the flush, which fails if the reader has left.
        self.start_workers(totals.values().map(|total| &*total.queue));
        cx.out.flush()?;
        if sum_up {
            totals.values().for_each(|total| self.sum_up(total));
        }
        if let Some(since) = self.wait_since.clone() {
            let awaited = Awaited::added(accepted().map(|one| (one.queue.id, one.id)), since);
            return match self.reader.take() {
                Some(reader) => relay::wait(self.store, awaited, reader, self.then.timeout, &mut cx.out),
                None => awaited.wait(self.store, self.then.timeout, &mut Lookout::new(self.store)),
            };
        }
        if Stream::Err.is_terminal() && !self.then.dry_run {
            let warnings = self.store.read(|tx| {
                let survey = Survey::of_workers(tx)?;
                Ok(Vec::from_iter(totals.values().filter_map(|total| unserved::warning(tx, &survey, &total.queue))))
            });
            // The messages are stored, so an error here must not make the caller add them again.
            warnings.unwrap_or_default().into_iter().for_each(output::warn);
        }
        Ok(())
    }

    pub fn start_workers<'q>(&self, queues: impl Iterator<Item = &'q Queue>) {
        if !self.then.dry_run {
            let ids: Vec<_> = queues.filter(|queue| queue.settings.auto_starts()).map(|queue| queue.id).collect();
            on_demand::start_for(self.store, &ids);
        }
    }

    fn sum_up(&self, QueueTotal { queue, added, duplicates }: &QueueTotal) {
        let verb = if self.then.dry_run { "Would add" } else { "Added" };
        let dropped =
            if *duplicates > 0 { format!(", leaving out {}", plural(*duplicates, "duplicate")) } else { String::new() };
        note(format!("{verb} {} to {}{dropped}.", plural(*added, "message"), queue.name));
    }
}

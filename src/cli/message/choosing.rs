//! What `retry`, `cancel`, `delete` and `requeue` have in common: choosing the messages, and saying what changed.

use std::{io::Write, ops::ControlFlow};

use anyhow::Context as _;

use super::{adding, filter::FilterArgs, other_states};
use crate::{
    cli::{on_demand, prelude::*},
    engine::{
        bulk::{Choice, Outcome, Plan, Unfinished},
        operator::{Operation, Summary},
    },
    inspect::selection,
    model::{Action, ErrorKind, Filter, MessageId, is_default, text},
    output::progress::Progress,
    store::{Store, Tx},
    sys::signals,
};

// The messages that a verb acts on.
#[derive(clap::Args)]
pub struct Chosen {
    /// Message ids. Leave them out to choose by filter
    #[arg(value_name = "ID", value_parser = super::parse_id)]
    ids: Vec<MessageId>,
    /// Every message that it applies to
    #[arg(long)]
    all: bool,
    /// Print the ids that would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    filter: FilterArgs,
    /// With this id or a higher one
    #[arg(long, value_name = "ID", value_parser = super::parse_id, overrides_with = "min_id", help_heading = "Filters")]
    min_id: Option<MessageId>,
    /// With this id or a lower one
    #[arg(long, value_name = "ID", value_parser = super::parse_id, overrides_with = "max_id", help_heading = "Filters")]
    max_id: Option<MessageId>,
}

pub struct Applied {
    pub outcome: Outcome,
    plan: Plan,
    /// The filter, if it chose nothing.
    fruitless: Option<Filter>,
}

/// What an operation did to messages that were not selected.
struct SideEffects {
    released: i64,
    cancelled_dependents: Vec<MessageId>,
}

#[derive(Default, Serialize)]
pub struct Changes {
    action: Action,
    count: usize,
    ids: Vec<MessageId>,
    unchanged: Vec<MessageId>,
    released: i64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    new_ids: Vec<MessageId>,
    /// Cancelled because they waited for one of `ids`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dependents: Vec<MessageId>,
    dry_run: bool,
}

impl Row for Changes {
    const COLUMNS: &[&str] = &["action", "count"];

    fn write_id(&self, to: &mut dyn Write) -> std::io::Result<()> {
        let ids = if self.new_ids.is_empty() { &self.ids } else { &self.new_ids };
        let dependents = if self.dry_run { self.dependents.as_slice() } else { &[] };
        ids.iter().chain(dependents).try_for_each(|id| writeln!(to, "{id}"))
    }
}

impl Chosen {
    fn is_by_filter(&self) -> bool {
        self.ids.is_empty()
    }

    fn choice(&self, tx: &Tx, operation: &Operation) -> Result<Choice> {
        if self.is_by_filter() {
            let mut filter = self.filter.resolve(tx)?;
            if *operation == Operation::Retry {
                filter = selection::without_unlisted(tx, filter)?;
            }
            return Ok(Choice::Filter(Box::new(filter)));
        }
        let mut ids = self.ids.clone();
        ids.sort_unstable();
        ids.dedup();
        Ok(Choice::Ids(ids))
    }

    fn check_usage(&self) -> Result<()> {
        let has_filter = self.all || !is_default(&self.filter);
        let has_bounds = self.min_id.is_some() || self.max_id.is_some();
        let problem = match (self.is_by_filter(), has_filter) {
            (false, true) => "ids and filters do not mix",
            (true, false) if !has_bounds => "no message was named",
            _ => return Ok(()),
        };
        Err(Error::usage(problem).hint("give ids, or a filter such as -q QUEUE, or --all"))
    }

    pub fn apply(&self, cx: &Context, store: &Store, operation: &Operation) -> Result<Applied> {
        self.check_usage()?;
        let within = self.min_id.unwrap_or(MessageId(1))..=self.max_id.unwrap_or(MessageId(i64::MAX));
        let choice = store.read(|tx| self.choice(tx, operation))?;
        let plan = Plan::make(store, operation, &within, &choice)?;
        // Bounds are for finishing a command that stopped early, where finding nothing is no surprise.
        let has_bounds = self.min_id.is_some() || self.max_id.is_some();
        let fruitless = match choice {
            Choice::Filter(filter) if plan.count() == 0 && !has_bounds => Some(*filter),
            _ => None,
        };

        if self.dry_run {
            let outcome = Outcome { summary: plan.forecast(), skipped: Vec::new(), unfinished: None };
            return Ok(Applied { outcome, plan, fruitless });
        }
        let is_risky = *operation == Operation::Delete || (*operation == Operation::Cancel && self.is_by_filter());
        if is_risky && cx.needs_confirming() && (plan.count() > 0 || !cx.would_ask()) {
            let also = match plan.dependents.len() {
                0 => String::new(),
                count => format!(", and cancel {}", plural(count, "dependent")),
            };
            cx.confirm(&format!("Really {} {}{also}", operation.action(), plural(plan.count(), "message")))?;
        }
        let stop_requests =
            if plan.is_one_batch() { None } else { Some(signals::stop_requests().context("cannot catch signals")?) };
        let progress = Progress::counting(operation.action().word(), plan.count() as u64);
        let outcome = plan.carry_out(store, |done, total| {
            progress.set(done as u64, total as u64, String::new());
            let is_asked_to_stop = stop_requests.as_ref().is_some_and(|requests| requests.reset() > 0);
            if is_asked_to_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(Applied { outcome, plan, fruitless })
    }

    pub fn report(&self, cx: &mut Context, store: &Store, operation: &Operation, applied: Applied) -> Result<()> {
        let Applied { outcome: Outcome { summary, skipped, unfinished }, plan, fruitless } = applied;
        if !self.dry_run {
            on_demand::start_all(store);
        }
        let is_whole = unfinished.is_none() && skipped.is_empty();
        let released = if is_whole { plan.released() } else { 0 };
        let cancelled_dependents =
            if self.dry_run { plan.dependents } else { store.read(|tx| plan.cancelled_dependents(tx))? };
        self.report_changes(cx, operation, summary, SideEffects { released, cancelled_dependents })?;
        if let Some(filter) = fruitless {
            other_states::mention(store, operation, &filter)?;
        }
        if let Some(unfinished) = unfinished {
            return Err(stopped_early(operation, unfinished));
        }
        let Some(first) = skipped.first() else { return Ok(()) };
        let moved_on = format!("{} moved on meanwhile", plural(skipped.len(), "selected message"));
        if self.is_by_filter() {
            note(format!("Left alone: {moved_on}, such as {first}."));
            return Ok(());
        }
        Err(Error::conflict(moved_on).hint(format!("see `qlane why {first}`")))
    }

    fn report_changes(
        &self,
        cx: &mut Context,
        operation: &Operation,
        summary: Summary,
        effects: SideEffects,
    ) -> Result<()> {
        let SideEffects { released, cancelled_dependents: dependents } = effects;
        let Summary { changed, unchanged, copies: new_ids, .. } = summary;
        let action = operation.action();
        let what =
            if let [id] = changed.as_slice() { format!("message {id}") } else { plural(changed.len(), "message") };
        let releasing =
            if released > 0 { format!(", releasing {} behind", plural(released, "message")) } else { String::new() };
        let did = match operation {
            Operation::Retry => "Retrying",
            Operation::Cancel => "Cancelled",
            Operation::Delete => "Deleted",
            Operation::Requeue { .. } => "Requeued",
        };
        if self.dry_run {
            note(format!("Would {action} {what}{releasing}."));
        } else if !changed.is_empty() || unchanged.is_empty() {
            note(format!("{did} {what}{releasing}."));
        }
        if let Some(first) = dependents.first() {
            let did = if self.dry_run { "Would also cancel" } else { "Also cancelled" };
            let example = if dependents.len() == 1 { ": message" } else { ", from message" };
            note(format!("{did} {}{example} {first}.", plural(dependents.len(), "dependent")));
        }
        let already = if action == Action::Retry { "pending" } else { "cancelled" };
        for id in unchanged.iter().take(20) {
            note(format!("Message {id} was {already} already."));
        }
        if let Some(id) = unchanged.first()
            && action == Action::Retry
        {
            output::hint(format!("see what it waits for with `qlane why {id}`"));
        }
        let dry_run = self.dry_run;

        if dry_run || !new_ids.is_empty() {
            adding::print_ids(cx);
        }
        cx.out.for_scripts(|| {
            Ok(Changes {
                action,
                count: changed.len(),
                ids: changed,
                unchanged,
                released,
                new_ids,
                dependents,
                dry_run,
            })
        })
    }

    pub fn run(&self, cx: &mut Context, operation: &Operation) -> Result<()> {
        let store = cx.open()?;
        let applied = self.apply(cx, &store, operation)?;
        self.report(cx, &store, operation, applied)
    }
}

/// The error that says how to do the rest.
fn stopped_early(operation: &Operation, Unfinished { error, left, ids }: Unfinished) -> Error {
    let left = format!("stopped with {} left", plural(left, "message"));
    let error = match error {
        Some(error) => error.at(left),
        None => Error::new(ErrorKind::DidNotHappen, left),
    };
    // The copies made so far stand behind the rest in their lanes, which would count as overtaking.
    let force = if matches!(operation, Operation::Requeue { force: false, .. }) { " --force" } else { "" };
    let bounds = format!("--min-id {} --max-id {}{force}", ids.start(), ids.end());
    let words: Vec<_> = crate::cli::passwords::public_words()
        .skip(1)
        .map(|word| text::quote(&word.to_string_lossy()).into_owned())
        .collect();
    if words.len() > 30 {
        return error.hint(format!("do the rest with the same command and {bounds}"));
    }
    error.hint(format!("do the rest with `qlane {} {bounds}`", words.join(" ")))
}

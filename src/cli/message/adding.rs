//! What `enqueue`, `submit` and schedules have in common: a message's options, and the receipts.

use std::{collections::BTreeMap, io::Write};

use crate::{
    cli::prelude::*,
    engine::{
        inbox,
        survey::Survey,
        wait::{self, Mark},
    },
    intake::{self, Intake, Receipt},
    model::{Dedup, Handler, MessageId, Options, Priority, Route, Timestamp},
    output::{Format, terminal::Stream},
    store::{Store, Tx},
    sys::clock,
};

const DEDUP: &str = "Duplicates";

#[derive(clap::Args)]
pub struct MessageArgs {
    /// The queue [default: by the routing rules]
    #[arg(short, long)]
    queue: Option<String>,
    /// Messages with the same key run in order, one at a time
    #[arg(short, long, allow_negative_numbers = true)]
    key: Option<String>,
    /// What kind of message it is, for routing and for its handler
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<String>,
    /// critical, high, normal or low; chooses between lanes, never inside one [default: normal]
    #[arg(long, value_name = "LEVEL", ignore_case = true, hide_possible_values = true)]
    priority: Option<Priority>,
    /// Start no sooner than this long from now
    #[arg(long, value_name = "D", conflicts_with = "at")]
    delay: Option<Span>,
    /// Start no sooner than this: RFC 3339, or '2026-03-01 14:30' in the local zone
    #[arg(long, value_name = "TIME", value_parser = clock::parse_time)]
    at: Option<Timestamp>,
    /// End an attempt after this long, instead of the queue's limit
    #[arg(long, value_name = "D", value_parser = Span::positive)]
    time_limit: Option<Span>,
    /// Add nothing while a message with this key has not started; print that one's id
    #[arg(long, value_name = "KEY", help_heading = DEDUP)]
    dedup: Option<String>,
    /// Take the dedup key from these JSON payload fields
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', conflicts_with = "dedup", help_heading = DEDUP)]
    dedup_by: Vec<String>,
    /// Also count one that is running
    #[arg(long, help_heading = DEDUP)]
    dedup_running: bool,
    /// Also count any that was enqueued within this long
    #[arg(long, value_name = "D", help_heading = DEDUP)]
    dedup_for: Option<Span>,
    #[command(flatten)]
    route: Route,
}

impl MessageArgs {
    pub fn options(self) -> Options {
        let Self { queue, key, kind, priority, delay, at, time_limit, route, .. } = self;
        let dedup = Dedup { key: self.dedup, by: self.dedup_by, running: self.dedup_running, within: self.dedup_for };
        Options { queue, key, kind, priority, delay, at, time_limit, dedup, route, command: None }
    }
}

// What happens once messages have been checked.
#[derive(clap::Args)]
pub struct Afterwards {
    /// Wait for the outcome; exit 5 if it is not done
    #[arg(long)]
    pub wait: bool,
    /// With --wait, give up after this long, with exit code 6
    #[arg(long, value_name = "D", requires = "wait")]
    timeout: Option<Span>,
    /// Check everything and say where it would go, but store nothing
    #[arg(long, conflicts_with = "wait")]
    pub dry_run: bool,
}

#[derive(Default, Serialize)]
pub struct ReceiptRow {
    /// Null in a dry run.
    id: Option<MessageId>,
    queue: String,
    duplicate: bool,
}

impl Row for ReceiptRow {
    const COLUMNS: &[&str] = &["id", "queue", "duplicate"];

    fn write_id(&self, to: &mut dyn Write) -> std::io::Result<()> {
        self.id.map_or(Ok(()), |id| writeln!(to, "{id}"))
    }
}

impl ReceiptRow {
    pub fn new(receipt: &Receipt, dry_run: bool) -> Self {
        Self { id: (!dry_run).then_some(receipt.id), queue: receipt.queue.name.clone(), duplicate: receipt.duplicate }
    }
}

/// Receipts are bare ids unless another format is asked for.
pub fn print_ids(cx: &mut Context) {
    if cx.out.is_table() {
        cx.out.format = Format::Ids;
    }
}

pub fn add_one(cx: &mut Context, store: &Store, options: &Options, payload: Vec<u8>, then: &Afterwards) -> Result<()> {
    intake::check(options)?;
    let (receipt, mark) = then.write(store, |tx| Intake::new(tx).add_one(options, payload))?;
    print_receipt(cx, &receipt, then.dry_run)?;
    then.conclude(cx, store, || [receipt.clone()].into_iter(), then.dry_run, mark)
}

pub fn print_receipt(cx: &mut Context, receipt: &Receipt, dry_run: bool) -> Result<()> {
    if receipt.duplicate && Stream::Err.is_terminal() && !dry_run {
        note(format!("Nothing was added: message {} has that dedup key.", receipt.id));
    }
    print_ids(cx);
    cx.out.show(&ReceiptRow::new(receipt, dry_run))
}

impl Afterwards {
    /// Runs `add`, and keeps its changes unless this is a dry run. The mark is for [`Self::conclude`].
    pub fn write<T>(&self, store: &Store, add: impl FnOnce(&Tx) -> Result<T>) -> Result<(T, Option<Mark>)> {
        let mark = self.wait.then(|| wait::mark(store)).transpose()?;
        let added = if self.dry_run { store.write_if(false, add) } else { inbox::write_after_import(store, add) };
        Ok((added?, mark))
    }

    /// Sums up if asked to, warns a person if nothing will run the messages, and waits.
    pub fn conclude<I>(
        &self,
        cx: &mut Context,
        store: &Store,
        receipts: impl Fn() -> I,
        sum_up: bool,
        mark: Option<Mark>,
    ) -> Result<()>
    where
        I: Iterator<Item = Receipt>,
    {
        cx.out.flush()?;
        let mut queues = BTreeMap::new();
        for receipt in receipts() {
            queues.entry(receipt.queue.id).or_insert((receipt.queue, [0; 2])).1[usize::from(receipt.duplicate)] += 1;
        }
        for (queue, [added, duplicates]) in queues.values().filter(|_| sum_up) {
            let verb = if self.dry_run { "Would add" } else { "Added" };
            let dropped = if *duplicates > 0 {
                format!(", leaving out {}", plural(*duplicates, "duplicate"))
            } else {
                String::new()
            };
            note(format!("{verb} {} to {}{dropped}.", plural(*added, "message"), queue.name));
        }
        if Stream::Err.is_terminal() && !self.dry_run {
            store.read(|tx| {
                let (survey, file) = (Survey::take(tx)?, tx.path().display());
                for (queue, _) in queues.values() {
                    let name = &queue.name;
                    if queue.handler() == Handler::None {
                        output::warn(format!(
                            "queue {name} in {file} has no handler; set one with `qlane queue set {name} --exec CMD`"
                        ));
                    } else if queue.handler().needs_worker()
                        && !survey.workers.iter().any(|worker| worker.selects(queue))
                    {
                        output::warn(format!(
                            "no worker serves queue {name} in {file}; start one with `qlane run-workers`"
                        ));
                    }
                }
                Ok(())
            })?;
        }
        if self.wait {
            super::wait::wait_for(
                store,
                &receipts().map(|receipt| receipt.id).collect::<Vec<_>>(),
                self.timeout,
                mark,
            )?;
        }
        Ok(())
    }
}

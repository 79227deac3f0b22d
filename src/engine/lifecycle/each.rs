//! The queues of `qlane each`: one for each command, which lasts until it has been unused for its `--keep`.

use std::sync::Arc;

use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::queues;
use crate::{
    engine::{browse, prune::PRUNED_AT_ONCE},
    intake::{self, Intake, Spool},
    model::{
        Band, Command, Error, Filter, HistoryEntry, IdRanges, Message, MessageId, Options, Owner, Queue, Result, Role,
        Series, Settings, State, Worker, records,
    },
    store::{BandPage, Store, Tx},
};

/// What a run from a pipe remembers at most.
const MOST_DONE: i64 = 2_000_000;
const MOST_FAILED: i64 = 100_000;

/// Enough of a hash that no two records, and no two commands, will ever share one.
type Fingerprint = [u8; 16];

fn fingerprint(parts: &[&[u8]]) -> Fingerprint {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    let mut short = Fingerprint::default();
    short.copy_from_slice(&hash.finalize()[..16]);
    short
}

/// The name of the queue for a command, whose arguments still have their placeholders.
pub fn queue_name(host: &str, command: &Command) -> String {
    let mut parts = vec![host.as_bytes(), command.dir.as_os_str().as_encoded_bytes()];
    parts.extend(command.args.iter().map(|arg| arg.as_os_str().as_encoded_bytes()));
    let program = command.args.first().map(|program| program.lossy()).unwrap_or_default();
    let base_name = program.rsplit('/').next().unwrap_or_default();
    let label: String = base_name.chars().filter(char::is_ascii_alphanumeric).take(20).collect();
    Series::make_up_name(&label, &fingerprint(&parts))
}

/// Readies the queue for a run, unless another is under way. Without `resume`, a new series begins.
pub fn begin(tx: &Tx, name: &str, settings: &Settings, resume: bool) -> Result<()> {
    tx.lock_all()?;
    for other in tx.list::<Worker>()? {
        if other.role == Role::Each && other.queues == [name] && tx.is_alive(&other) {
            return Err(Error::conflict(format!("the same `qlane each` is running already, as process {}", other.pid))
                .hint("let it finish, or give this run a queue of its own with -q NAME"));
        }
    }
    match tx.find_queue(name)? {
        Some(queue) if queue.owner == Some(Owner::Each) => drop(queues::reconfigure(tx, &queue, settings.clone())?),
        None if intake::queues::built_in(name).is_none() => {
            queues::create(tx, name, settings.clone(), Some(Owner::Each))?;
        }
        _ => {
            return Err(Error::conflict(format!(
                "queue '{name}' is an ordinary queue, and `each` needs one of its own"
            ))
            .hint("give -q a new name, or leave it out"));
        }
    }
    let series = match tx.find::<Series>(name)? {
        Some(series) if resume && series.has_forgotten => {
            return Err(Error::conflict(
                "the last run read so much that it forgot its oldest records, so it cannot be resumed",
            )
            .hint("give it only the records that are left, without --resume"));
        }
        Some(series) if resume => series,
        _ => Series { queue: name.to_owned(), after: tx.highest_id(), ..Series::default() },
    };
    tx.save(&Series { last_used: tx.now, ..series })
}

/// The records that a series has done, and whose output it has written. One that it has done twice counts twice.
#[derive(Clone, Default)]
pub struct DoneRecords(HashMap<Fingerprint, u32>);

impl DoneRecords {
    pub fn read(store: &Store, name: &str) -> Result<Self> {
        let (Some(series), Some(queue)) = store.read(|tx| Ok((tx.find::<Series>(name)?, tx.find_queue(name)?)))? else {
            return Ok(Self::default());
        };
        let filter = Filter { states: vec![State::Done], ..Filter::default() }.in_queue(queue.id);
        let mut done = HashMap::default();
        let had_output = |end: HistoryEntry| !end.data.is_empty() || !end.stderr.is_empty() || end.layout.is_cut();
        let read = |tx: &Tx, Message { slot, .. }| {
            if series.unwritten.contains(slot.id) && tx.end_of_attempt(&slot, slot.attempts)?.is_some_and(had_output) {
                return Ok(Vec::new());
            }
            let found = tx.deliveries_of(&[slot], usize::MAX)?;
            Ok(found.iter().flat_map(|one| records::of(&one.payload)).map(|record| fingerprint(&[record])).collect())
        };
        browse::each_slot_summary(store, &filter, series.after, read, |records| {
            records.into_iter().for_each(|record| *done.entry(record).or_default() += 1);
            Ok(())
        })?;
        Ok(Self(done))
    }

    /// The records that are still to be done.
    pub fn leave_out(mut self, store: &Store, records: Spool) -> Result<Spool> {
        if self.0.is_empty() {
            return Ok(records);
        }
        let mut rest = Spool::new(store.address().scratch_dir());
        records.each(|number, record| if self.take(record) { Ok(()) } else { rest.push(number, record) })?;
        Ok(rest)
    }

    /// Whether the record has been done, which uses up one of the times that it was.
    pub fn take(&mut self, record: &[u8]) -> bool {
        if self.0.is_empty() {
            return false;
        }
        match self.0.get_mut(&fingerprint(&[record])) {
            Some(times) if *times > 0 => {
                *times -= 1;
                true
            }
            _ => false,
        }
    }
}

/// One command, with the records that it is for.
pub struct Job {
    pub command: Command,
    /// As [`records`] describes it.
    pub payload: Vec<u8>,
}

/// Returns the ids of their messages, in the same order.
pub fn add_jobs(tx: &Tx, queue: &str, jobs: &[Job]) -> Result<Vec<MessageId>> {
    let mut intake = Intake::internal(tx);
    let mut ids = Vec::new();
    for job in jobs {
        let options =
            Options { queue: Some(queue.to_owned()), command: Some(job.command.clone()), ..Options::default() };
        ids.push(intake.add(&options, job.payload.clone())?.id);
    }
    let mut series = tx.get::<Series>(queue)?;
    series.unwritten.append(IdRanges::of(ids.clone()));
    tx.save(&series)?;
    Ok(ids)
}

/// Bounds the disk that input with no end takes. It removes up to `limit` of the oldest messages that are done, if they
/// are past the queue's `--keep` or too many, and as many that have failed, if they are too many.
pub fn forget_oldest(tx: &Tx, queue: &Queue, limit: usize) -> Result<()> {
    let mut series = tx.get::<Series>(&queue.name)?;
    let counts = tx.counts(queue.id)?;
    let had_forgotten = series.has_forgotten;
    for (band, most) in [(Band::Done, MOST_DONE), (Band::DeadLetter, MOST_FAILED)] {
        let is_too_old = |message: &Message| {
            band == Band::Done && message.slot.finished_at.is_some_and(|end| end + queue.settings.keep() <= tx.now)
        };
        let is_spare = |message: &Message| counts.of(band) > most || is_too_old(message);
        if !tx.messages_in(BandPage::first(queue.id, band, 1))?.iter().any(is_spare) {
            continue;
        }
        for message in tx.messages_in(BandPage::first(queue.id, band, limit))?.into_iter().take_while(is_spare) {
            series.has_forgotten |= band == Band::Done && message.id() > series.after;
            tx.remove_message(message)?;
        }
    }
    if series.has_forgotten == had_forgotten { Ok(()) } else { tx.save(&series) }
}

pub fn note_written(tx: &Tx, queue: &str, ids: &[MessageId]) -> Result<()> {
    let Some(mut series) = tx.find::<Series>(queue)? else { return Ok(()) };
    ids.iter().for_each(|id| series.unwritten.remove(*id));
    tx.save(&series)
}

/// Removes queues that have been unused for their `--keep`, a bounded part at a time. Returns whether any is left.
pub fn remove_unused(tx: &Tx) -> Result<bool> {
    for series in tx.list::<Series>()? {
        let Some(queue) = tx.find_queue(&series.queue)? else { continue };
        if series.last_used + queue.settings.keep() <= tx.now && !is_in_use(tx, &queue)? {
            remove_part(tx, &queue)?;
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_in_use(tx: &Tx, queue: &Queue) -> Result<bool> {
    Ok(tx.counts(queue.id)?.running() > 0 || tx.list::<Worker>()?.iter().any(|worker| worker.selects(queue)))
}

/// Its messages have no lanes and no dependents, so each can simply go.
fn remove_part(tx: &Tx, queue: &Arc<Queue>) -> Result<()> {
    let counts = tx.counts(queue.id)?;
    let is_large = |band: &Band| counts.of(*band) > PRUNED_AT_ONCE as i64;
    let Some(band) = counts.occupied().find(is_large) else { return queues::remove(tx, queue, true) };
    let messages = tx.messages_in(BandPage::first(queue.id, band, PRUNED_AT_ONCE))?;
    if messages.is_empty() {
        return queues::remove(tx, queue, true);
    }
    messages.into_iter().try_for_each(|message| tx.remove_message(message))
}

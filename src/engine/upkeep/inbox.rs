//! Imports the rows that other programs insert into the `inbox` table. No row is ever dropped: one
//! that is refused becomes a failed message.

use std::sync::Arc;

use crate::{
    engine::transitions,
    intake::{self, Intake, envelope, queues, routing},
    model::{
        Band, Delivery, Error, Handler, Header, HistoryEntry, HistoryKind, Message, OnError, Options, Queue,
        REJECTED_QUEUE, Result, text,
    },
    store::{InboxRow, Scope, Store, Tx},
};

const BATCH_ROWS: usize = 1000;
const BATCH_BYTES: usize = 8 << 20;

/// Imports the rows that are in the inbox now. Whoever adds a message calls this first, so as not to overtake them.
pub fn import_waiting(store: &Store) -> Result<()> {
    let mut left = store.read(|tx| tx.inbox_size())?;
    while left > 0 {
        match store.write(Scope::All, import)? {
            0 => break,
            imported => left = left.saturating_sub(imported),
        }
        store.yield_to_writers();
    }
    Ok(())
}

/// Imports one bounded batch, and returns its size.
pub fn import(tx: &Tx) -> Result<usize> {
    let rows = tx.take_inbox_rows(BATCH_ROWS, BATCH_BYTES)?;
    let count = rows.len();
    let mut intake = Intake::new(tx);
    for row in rows {
        let (options, bad_column) = options_of(&row);
        let added = match (bad_column, &row.payload) {
            (Some(refusal), _) => Err(refusal),
            (None, None) => Err(Error::usage("the payload is NULL")),
            (None, Some(payload)) => intake.add(&options, payload.clone()),
        };
        match added {
            Ok(_) => {}
            Err(refusal) if refusal.is_refusal() => keep_refused(tx, row, &options, &refusal)?,
            Err(error) => return Err(error),
        }
    }
    Ok(count)
}

/// The row's options, and what is wrong with the first column that is not usable. The columns after that are
/// read too, since they may still name a lane.
fn options_of(row: &InboxRow) -> (Options, Option<Error>) {
    let mut options = Options::default();
    let mut first_refusal = None;
    for (name, value) in &row.fields {
        let set = match std::str::from_utf8(value) {
            Ok(value) => envelope::set(&mut options, name, value),
            Err(_) => Err(Error::usage(format!("the {name} is not UTF-8 text"))),
        };
        first_refusal = first_refusal.or(set.err());
    }
    (options, first_refusal)
}

/// The queue and the key of the lane that a refused row was meant for, if it can go there.
fn intended_lane(tx: &Tx, row: &InboxRow, options: &Options) -> Result<Option<(Arc<Queue>, Option<String>)>> {
    let was_given = |column: &str| row.fields.iter().any(|(name, value)| name == column && !value.is_empty());
    let is_unreadable = (was_given("queue") && options.queue.is_none()) || (was_given("key") && options.key.is_none());
    if is_unreadable {
        return Ok(None);
    }
    let choice = match routing::choose(tx, options) {
        Err(refusal) if refusal.is_refusal() => return Ok(None),
        choice => choice?,
    };
    let Some(queue) = tx.find_queue(&choice.queue)? else { return Ok(None) };
    if queue.handler() == Handler::Commands || queue.is_internal() {
        return Ok(None);
    }
    let payload = row.payload.as_deref().unwrap_or_default();
    let key = intake::key_of(&queue, options.key.as_deref(), payload).unwrap_or(None);
    let has_lane = queue.settings.lane(key.as_deref()).is_some();
    Ok(has_lane.then_some((queue, key)))
}

/// In its own lane a refused row keeps later messages from overtaking it.
fn keep_refused(tx: &Tx, row: InboxRow, options: &Options, refusal: &Error) -> Result<()> {
    let (queue, key) = match intended_lane(tx, &row, options)? {
        Some(lane) => lane,
        None => (queues::ensure(tx, REJECTED_QUEUE)?, options.key.clone()),
    };
    let columns: Vec<_> =
        row.fields.iter().map(|(name, value)| format!("{name}={}", text::preview(value, 2000))).collect();
    let error = format!("an inbox row ({}) was refused: {refusal}", columns.join(", "));
    let header = Header { key, kind: options.kind.clone(), enqueued_at: tx.now, ..Header::default() };
    let message = tx.message(intake::append_unchecked(tx, &queue, header, row.payload.unwrap_or_default())?)?;
    let entry = HistoryEntry { kind: HistoryKind::Failed, at: tx.now, note: Some(error.clone()), ..Default::default() };
    tx.add_history(message.id(), entry)?;
    if message.slot.band == Band::Waiting && queue.settings.on_error() != OnError::Continue {
        // It must not hold the lane before the messages ahead of it have run.
        return set_refusal(tx, message, Some(error));
    }
    transitions::fail(tx, &queue, &message, message.slot, &error)
}

pub fn set_refusal(tx: &Tx, mut message: Message, refusal: Option<String>) -> Result<()> {
    message.header.extra.get_or_insert_default().refusal = refusal;
    tx.set_content(Delivery { payload: tx.payload(message.id())?, message })
}

/// Fails the refused rows among these heads, whose turn has come, and returns the others.
pub fn fail_refused(tx: &Tx, queue: &Queue, mut heads: Vec<Delivery>) -> Result<Vec<Delivery>> {
    for Delivery { message, .. } in heads.extract_if(.., |head| head.message.header.refusal().is_some()) {
        let error = message.header.refusal().cloned().unwrap_or_default();
        // A retry then runs it as it is.
        set_refusal(tx, message.clone(), None)?;
        transitions::fail(tx, queue, &message, message.slot, &error)?;
    }
    Ok(heads)
}

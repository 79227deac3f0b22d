//! Imports the rows that other programs insert into the `inbox` table. No row is ever dropped: one
//! that is refused becomes a failed message.

use std::sync::Arc;

use super::lanes;
use crate::{
    intake::{self, Intake, envelope, queues, routing},
    model::{
        Band, Error, Handler, Header, HistoryEntry, HistoryKind, Options, Queue, REJECTED_QUEUE, Result, Slot, text,
    },
    store::{InboxRow, Store, Tx},
};

const BATCH: usize = 1000;

/// Runs `work` after the rows that were in the inbox at the start, so that it cannot overtake them.
pub fn write_after_import<T>(store: &Store, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
    let (mut left, mut work) = (None, Some(work));
    loop {
        let result = store.write(|tx| {
            let left = match &mut left {
                Some(left) => left,
                None => left.insert(tx.inbox_size()?),
            };
            if *left > 0 {
                // Committed by itself, so that the import stands whatever becomes of `work`.
                *left = match import(tx)? {
                    0 => 0,
                    imported => *left - imported as i64,
                };
                return Ok(None);
            }
            work.take().map(|work| work(tx)).transpose()
        })?;
        if let Some(result) = result {
            return Ok(result);
        }
        store.let_others_write();
    }
}

/// Imports one bounded batch, and returns its size.
pub fn import(tx: &Tx) -> Result<usize> {
    let rows = tx.take_inbox_rows(BATCH)?;
    let count = rows.len();
    let mut intake = Intake::new(tx);
    for row in rows {
        let mut options = Options::default();
        // Every column is read even after a bad one, since the others may still name a lane.
        let faults: Vec<_> =
            row.fields.iter().filter_map(|(name, value)| set(&mut options, name, value).err()).collect();
        let accepted = match (faults.into_iter().next(), &row.payload) {
            (Some(fault), _) => Err(fault),
            (None, None) => Err(Error::usage("the payload is NULL")),
            (None, Some(payload)) => intake.add(&options, payload.clone()),
        };
        match accepted {
            Err(refusal) if refusal.is_refusal() => keep(tx, &mut intake, row, &options, &refusal)?,
            accepted => drop(accepted?),
        }
    }
    intake.finish().map(|()| count)
}

fn set(options: &mut Options, name: &str, value: &[u8]) -> Result<()> {
    let value = std::str::from_utf8(value).map_err(|_| Error::usage(format!("the {name} is not UTF-8 text")))?;
    envelope::set(options, name, value)
}

/// The queue and key of the lane that a refused row was meant for, if it can go there.
fn lane_of(tx: &Tx, row: &InboxRow, options: &Options) -> Result<Option<(Arc<Queue>, Option<String>)>> {
    let is_lost = |name: &str, value: &Option<String>| {
        value.is_none() && row.fields.iter().any(|(n, v)| n == name && !v.is_empty())
    };
    if is_lost("queue", &options.queue) || is_lost("key", &options.key) {
        return Ok(None);
    }
    let queue = match routing::choose(tx, options) {
        Err(refusal) if refusal.is_refusal() => None,
        choice => tx.find_queue(&choice?.queue)?,
    };
    Ok(queue.filter(|queue| queue.handler() != Handler::Commands && !queues::is_internal(queue)).and_then(|queue| {
        let key = intake::key_of(&queue, options.key.as_deref(), row.payload.as_deref().unwrap_or_default());
        let key = key.ok().flatten();
        queue.settings.lane(key.as_deref()).is_some().then_some((queue, key))
    }))
}

fn keep(tx: &Tx, intake: &mut Intake, row: InboxRow, options: &Options, refusal: &Error) -> Result<()> {
    let (queue, key) = match lane_of(tx, &row, options)? {
        Some(lane) => lane,
        None => (queues::ensure(tx, REJECTED_QUEUE)?, options.key.clone()),
    };
    let columns: Vec<_> =
        row.fields.iter().map(|(name, value)| format!("{name}={}", text::preview(value, 2000))).collect();
    let error = format!("an inbox row ({}) was refused: {refusal}", columns.join(", "));
    let header = Header { key, kind: options.kind.clone(), ..Header::default() };
    let message = tx.message(intake.keep_refused(&queue, header, row.payload.unwrap_or_default())?)?;
    let entry = HistoryEntry { kind: HistoryKind::Failed, at: tx.now, note: Some(error.clone()), ..Default::default() };
    tx.add_history(message.id(), &entry)?;
    let refused = Slot { failures: 1, ..message.slot };
    if message.slot.band == Band::Waiting && queue.settings.on_error() != crate::model::OnError::Continue {
        return tx.move_slot(&message.slot, &refused);
    }
    lanes::give_up(tx, &queue, &message, refused, &error)
}

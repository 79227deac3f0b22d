//! Inserts and deletes slots. Those of a batch mostly have adjacent ids, and such a run takes one statement.

use anyhow::{Result, bail};

use super::{
    columns::Json,
    errors::Problem,
    sql::{Binder, Sql},
};
use crate::{
    model::{Band, MessageId, QueueId, Slot},
    store::encoding::Rare,
};

// With OR FAIL, SQLite keeps no journal for a statement. Any failure ends the transaction anyway.
const INSERT: &str = "INSERT OR FAIL INTO slots (queue, band, id, priority, due, attempts, started_at, finished_at, \
    exit_code, claim, failures, first_failure, crashes, cancel)";
/// Takes the first slot's values, and then the last id. The messages only serve to count from one id to the other.
const FROM_RUN: &str =
    "SELECT ?1, ?2, id, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14 FROM messages WHERE id BETWEEN ?3 AND ?15";
/// A shorter run is quicker as part of a multi-row INSERT.
const SHORTEST_RUN: usize = 8;

/// Their messages must be stored already.
pub fn insert(sql: Sql, mut slots: Vec<&Slot>) -> Result<()> {
    slots.sort_unstable_by_key(|slot| (slot.queue, slot.band, slot.id));
    let continues = |slot: &&Slot, next: &&Slot| slot.is_continued_by(next);
    let (runs, short): (Vec<_>, Vec<_>) = slots.chunk_by(continues).partition(|run| run.len() >= SHORTEST_RUN);
    insert_runs(sql, &runs)?;
    sql.insert_rows(INSERT, &short.concat(), |row, slot| bind(row, slot))?;
    slots.into_iter().try_for_each(|slot| save_rare(sql, slot))
}

/// The slots of a run differ only in their ids.
fn insert_runs(sql: Sql, runs: &[&[&Slot]]) -> Result<()> {
    if runs.is_empty() {
        return Ok(());
    }
    let mut statement = sql.prepare(&format!("{INSERT} {FROM_RUN}"))?;
    for run in runs {
        let (first, last) = (run[0], run[run.len() - 1]);
        let mut values = Binder::new(&mut statement);
        bind(&mut values, first)?;
        values.bind(last.id)?;
        if statement.raw_execute()? != run.len() {
            bail!(Problem::Inconsistent(format!(
                "a message from {} to {} has a state but no content",
                first.id, last.id
            )));
        }
    }
    Ok(())
}

fn bind(row: &mut Binder, slot: &Slot) -> rusqlite::Result<()> {
    row.bind(slot.queue)?.bind(slot.band)?.bind(slot.id)?.bind(slot.priority)?.bind(slot.due)?.bind(slot.attempts)?;
    row.bind(slot.started_at)?.bind(slot.finished_at)?.bind(slot.exit_code)?.bind(slot.claim)?;
    row.bind(slot.failures)?
        .bind(slot.first_failure)?
        .bind(slot.crashes.map(|crashes| crashes.alone))?
        .bind(slot.cancel_requested)?;
    Ok(())
}

/// Completes a slot that has just been inserted. A statement of its own costs the usual slot nothing.
fn save_rare(sql: Sql, slot: &Slot) -> Result<()> {
    if let Some(rare) = Rare::of(slot) {
        let update = "UPDATE slots SET rare = ? WHERE queue = ? AND band = ? AND id = ?";
        sql.run(update, (Json(rare), slot.queue, slot.band, slot.id))?;
    }
    Ok(())
}

pub fn delete(sql: Sql, mut keys: Vec<(QueueId, Band, MessageId)>) -> Result<()> {
    keys.sort_unstable();
    for run in keys.chunk_by(|one, next| (one.0, one.1) == (next.0, next.1) && one.2.is_adjacent_to(next.2)) {
        let (queue, band, first) = run[0];
        let (_, _, last) = run[run.len() - 1];
        let delete = "DELETE FROM slots WHERE queue = ? AND band = ? AND id BETWEEN ? AND ?";
        if sql.run(delete, (queue, band, first, last))? != run.len() {
            bail!(Problem::Inconsistent(format!("message {first} is not where it should be")));
        }
    }
    Ok(())
}

//! Moves slots between bands. A batch moves thousands, so they are gathered and written together,
//! which takes one search of the table for each where an UPDATE takes several.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::{Tx, errors, slots::SLOT_COLUMNS};
use crate::model::{Band, Error, MessageId, QueueId, Result, Slot};

/// Bounds the memory of a transaction that moves very many.
const MAX_GATHERED: usize = 4096;

/// The moves that the table does not show yet.
#[derive(Default)]
pub(super) struct Moves {
    /// The band that each is stored in, and what it has become.
    slots: HashMap<MessageId, (Band, Slot)>,
    entered: [bool; Band::ALL.len()],
}

impl Moves {
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn has_moved(&self, id: MessageId) -> bool {
        self.slots.contains_key(&id)
    }

    pub fn has_entered(&self, band: Band) -> bool {
        self.entered[band as usize]
    }
}

fn misplaced(id: MessageId) -> Error {
    errors::damaged(format!("message {id} is not where it should be"))
}

impl Tx<'_> {
    /// Replaces a slot, which was read in this transaction, and adjusts the counts.
    pub fn move_slot(&self, from: &Slot, to: &Slot) -> Result<()> {
        let mut moves = self.moves.borrow_mut();
        match moves.slots.entry(from.id) {
            Entry::Occupied(moved) if moved.get().1.band != from.band => return Err(misplaced(from.id)),
            Entry::Occupied(moved) => moved.into_mut().1 = *to,
            Entry::Vacant(new) => drop(new.insert((from.band, *to))),
        }
        moves.entered[to.band as usize] = true;
        let is_full = moves.slots.len() >= MAX_GATHERED;
        drop(moves);
        self.count(from.queue, from.band, -1);
        self.count(from.queue, to.band, 1);
        if is_full { self.flush_moves() } else { Ok(()) }
    }

    pub(super) fn flush_moves(&self) -> Result<()> {
        let Moves { slots, .. } = self.moves.take();
        self.vacate(slots.values().map(|(band, slot)| (slot.queue, *band, slot.id)).collect())?;
        let mut slots: Vec<_> = slots.values().map(|(_, slot)| slot).collect();
        slots.sort_unstable_by_key(|slot| (slot.queue, slot.band, slot.id));
        self.insert_rows("INSERT OR FAIL INTO slots", SLOT_COLUMNS, &slots, |row, slot| {
            row.put(slot.queue)?.put(slot.band)?.put(slot.id)?.put(slot.priority)?.put(slot.due)?.put(slot.attempts)?;
            row.put(slot.started_at)?.put(slot.finished_at)?.put(slot.exit_code)?.put(slot.claim)?;
            row.put(slot.failures)?.put(slot.first_failure)?.put(slot.crashes)?.put(slot.cancel)
        })
    }

    /// Leaves the counts alone. A slot whose move is still gathered is spared being written first.
    pub(super) fn remove_slots<'s>(&self, slots: impl Iterator<Item = &'s Slot>) -> Result<()> {
        let stored = |slot: &Slot| {
            let moved = self.moves.borrow_mut().slots.remove(&slot.id);
            (slot.queue, moved.map_or(slot.band, |(band, _)| band), slot.id)
        };
        self.vacate(slots.map(stored).collect())
    }

    /// Ids that follow on go in one statement.
    fn vacate(&self, mut places: Vec<(QueueId, Band, MessageId)>) -> Result<()> {
        places.sort_unstable();
        for run in places.chunk_by(|&(queue, band, id), next| *next == (queue, band, id + 1)) {
            let ((queue, band, first), sql) =
                (run[0], "DELETE FROM slots WHERE queue = ? AND band = ? AND id >= ? AND id < ?");
            if self.run(sql, (queue, band, first, first + run.len() as i64))? != run.len() {
                return Err(misplaced(first));
            }
        }
        Ok(())
    }
}

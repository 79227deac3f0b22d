//! Holds moves back for as long as no read could see them, since they are the dearest writes.
//!
//! One cycle makes a lane's next message ready and then claims it. That is written as one move.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::Buffer;
use crate::{
    model::{Band, Counts, Delivery, Error, ErrorKind, MessageId, Result, Slot},
    store::backend::{BandPage, MessageQuery, Move, Payloads},
};

/// Bounds the memory of a transaction that moves very many messages.
const MAX_MOVES: usize = 8192;

#[derive(Default)]
pub(super) struct PendingMoves {
    /// From where the backend has each message to where it is now.
    by_id: HashMap<MessageId, Move>,
    /// How many of them have left each band, and have entered it, in any queue.
    left: Counts,
    entered: Counts,
}

impl PendingMoves {
    pub fn into_moves(self) -> Vec<Move> {
        let mut moves: Vec<_> = self.by_id.into_values().collect();
        moves.sort_unstable_by_key(|one| one.to.id);
        moves
    }

    pub fn touch(&self, band: Band) -> bool {
        self.left.of(band) > 0 || self.entered.of(band) > 0
    }

    /// Drops a message's move, and returns the band that the backend has it in.
    pub fn undo(&mut self, id: MessageId) -> Option<Band> {
        let Move { from, to } = self.by_id.remove(&id)?;
        self.left.add(from, -1);
        self.entered.add(to.band, -1);
        Some(from)
    }

    /// Returns false if an earlier move took the message elsewhere than `from`.
    fn add(&mut self, from: Band, to: Slot) -> bool {
        self.entered.add(to.band, 1);
        match self.by_id.entry(to.id) {
            Entry::Occupied(mut earlier) => {
                let was_in = std::mem::replace(&mut earlier.get_mut().to, to).band;
                self.entered.add(was_in, -1);
                was_in == from
            }
            Entry::Vacant(first) => {
                first.insert(Move { from, to });
                self.left.add(from, 1);
                true
            }
        }
    }

    fn arrivals(&self, page: BandPage) -> Vec<Slot> {
        if self.entered.of(page.band) == 0 {
            return Vec::new();
        }
        let slots = self.by_id.values().map(|one| one.to);
        slots.filter(|slot| (slot.queue, slot.band) == (page.queue, page.band) && slot.id > page.after).collect()
    }
}

impl Buffer<'_> {
    pub fn move_slot(&self, from: &Slot, to: &Slot) -> Result<()> {
        self.count(from.queue, &[(from.band, -1), (to.band, 1)])?;
        self.lookahead.borrow_mut().note_move(to);
        if !self.moves.borrow_mut().add(from.band, *to) {
            return Err(Error::new(ErrorKind::Damaged, format!("message {} is not where it should be", from.id))
                .hint("run `qlane db check --repair`"));
        }
        if self.moves.borrow().by_id.len() >= MAX_MOVES {
            self.records()?;
        }
        Ok(())
    }

    /// A page of a band, among which are the messages whose moves into it have not been written.
    pub fn deliveries_in(&self, page: BandPage, payloads: Payloads) -> Result<Vec<Delivery>> {
        self.lock(page.queue)?;
        let has_departures = self.moves.borrow().left.of(page.band) > 0;
        let backend = if has_departures { self.records()? } else { self.records_but_slots()? };
        let mut slots = self.moves.borrow().arrivals(page);
        let has_only_arrivals = !slots.is_empty() && self.counts(page.queue)?.of(page.band) == slots.len() as i64;
        let stored =
            if has_only_arrivals { Vec::new() } else { backend.messages(MessageQuery::Band(page), payloads)? };
        let last_of_full_page = stored.get(page.limit.wrapping_sub(1)).map(|last| last.message.id());
        if slots.iter().all(|arrival| last_of_full_page.is_some_and(|last| arrival.id > last)) {
            return Ok(stored);
        }
        // If the payloads cut the stored page short, they cut this one no later.
        slots.extend(stored.iter().map(|one| one.message.slot));
        slots.sort_unstable_by_key(|slot| slot.id);
        slots.truncate(page.limit);
        backend.messages(MessageQuery::OfSlots(&slots), payloads)
    }
}

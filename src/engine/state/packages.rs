//! Remembers that a package has lost a member, since what is left of it could otherwise look complete.

use std::collections::BTreeMap;

use crate::{
    intake::prerequisites,
    model::{Band, Filter, IncompletePackage, Message, MessageId, QueueId, Result, State},
    store::Tx,
};

/// The packages that messages are being removed from, each with a member that was not done, if there is one.
#[derive(Default)]
pub struct Removals(BTreeMap<MessageId, Option<MessageId>>);

impl Removals {
    /// For a queue that is about to be removed. Routing may have put other members of its packages elsewhere.
    pub fn of_queue(tx: &Tx, queue: QueueId) -> Result<Self> {
        // Any of these may lose its last member.
        let mut removals = Self(tx.list::<IncompletePackage>()?.iter().map(|known| (known.number, None)).collect());
        let states = [&[State::Cancelled][..], &State::UNFINISHED].concat();
        tx.each_match(&Filter { states, ..Filter::default() }.in_queue(queue), |message| removals.add(message))?;
        Ok(removals)
    }

    pub fn add(&mut self, message: &Message) {
        let Some(number) = message.header.package else { return };
        let lost = self.0.entry(number).or_default();
        if message.slot.band != Band::Done {
            lost.get_or_insert(message.id());
        }
    }

    /// Call this once the messages have been removed. A package's record goes with its last member.
    pub fn record(self, tx: &Tx) -> Result<()> {
        for (number, lost) in self.0 {
            let known = prerequisites::lost_member(tx, number)?;
            let Some(lost) = known.or(lost) else { continue };
            let has_members = tx.first_match(&Filter::of_package(number, &[]))?.is_some();
            match (has_members, known) {
                (true, None) => tx.save(&IncompletePackage { number, lost })?,
                (false, Some(_)) => tx.remove::<IncompletePackage>(&number.to_string())?,
                (true, Some(_)) | (false, None) => {}
            }
        }
        Ok(())
    }
}

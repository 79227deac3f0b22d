//! What follows from removing messages. A package remembers that it has lost a member, since what is left of it could
//! otherwise look complete, and an environment goes with the last message that has it.

use std::collections::BTreeMap;

use crate::{
    intake::{environments, prerequisites},
    model::{
        Band, EnvironmentId, Filter, IncompletePackage, Message, MessageId, QueueId, Result, State, StoredEnvironment,
    },
    store::Tx,
};

#[derive(Default)]
pub struct Removals {
    /// The packages that messages are being removed from, each with a member that was not done, if there is one.
    packages: BTreeMap<MessageId, Option<MessageId>>,
    /// How many of the messages had each environment, by their package.
    environments: BTreeMap<(EnvironmentId, Option<MessageId>), u64>,
}

impl Removals {
    /// For a queue that is about to be removed. Routing may have put other members of its packages elsewhere.
    pub fn of_queue(tx: &Tx, queue: QueueId) -> Result<Self> {
        // Any of these may lose its last member.
        let packages = tx.list::<IncompletePackage>()?.iter().map(|known| (known.number, None)).collect();
        let mut removals = Self { packages, ..Self::default() };
        let mut states = [&[State::Cancelled][..], &State::UNFINISHED].concat();
        if tx.queue(queue)?.owner.is_none() && !tx.list::<StoredEnvironment>()?.is_empty() {
            states.push(State::Done);
        }
        tx.each_match(&Filter { states, ..Filter::default() }.in_queue(queue), |message| removals.add(message))?;
        Ok(removals)
    }

    pub fn add(&mut self, message: &Message) {
        if let Some(id) = message.header.environment_id() {
            *self.environments.entry((id, message.header.package)).or_default() += 1;
        }
        let Some(number) = message.header.package else { return };
        let lost = self.packages.entry(number).or_default();
        if message.slot.band != Band::Done {
            lost.get_or_insert(message.id());
        }
    }

    /// Call this once the messages have been removed. A package's record goes with its last member.
    pub fn record(self, tx: &Tx) -> Result<()> {
        let has_members = |number| Ok(tx.first_match(&Filter::of_package(number, &[]))?.is_some());
        for ((id, package), count) in self.environments {
            environments::release(tx, id, package, count, has_members)?;
        }
        for (number, lost) in self.packages {
            let known = prerequisites::lost_member(tx, number)?;
            let Some(lost) = known.or(lost) else { continue };
            match (has_members(number)?, known) {
                (true, None) => tx.save(&IncompletePackage { number, lost })?,
                (false, Some(_)) => tx.remove::<IncompletePackage>(&number.to_string())?,
                (true, Some(_)) | (false, None) => {}
            }
        }
        Ok(())
    }
}

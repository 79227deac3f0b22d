//! Starts the messages with `--always` whose prerequisites have come to a stop at a failure.
//!
//! Finished prerequisites are counted off as for any dependent. That one is stuck can follow from a failure at any
//! distance, or from a change to its lane or its queue, so it is found by a search. That is needed only while there
//! are both failures and such messages.

use crate::{
    engine::upstream::Search,
    model::{Band, QueueId, Result, Slot, Waits},
    store::{BandPage, Tx},
};

const PAGE: usize = 500;

/// Lets each of the queues' messages go on for which nothing upstream is running or can still run.
pub fn release_stuck(tx: &Tx, queues: &[QueueId]) -> Result<()> {
    if !tx.has_failures()? {
        return Ok(());
    }
    let mut search = Search::for_movement(tx, &|_| Ok(true));
    for &queue in queues {
        let mut page = BandPage::first(queue, Band::BlockedAlways, PAGE);
        loop {
            let messages = tx.messages_in(page)?;
            let Some(last) = messages.last().filter(|last| last.id() > page.after) else { break };
            page.after = last.id();
            for message in &messages {
                if search.among(message.prerequisites().collect())?.is_none() {
                    let released = Slot { waits: Waits { always: true, ..Waits::default() }, ..message.slot };
                    tx.move_slot(&message.slot, &released.rebanded(tx.now))?;
                }
            }
        }
    }
    Ok(())
}

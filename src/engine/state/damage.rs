//! Finds the messages that no longer match their checksums, and keeps their content from being stored afresh.

use super::environments;
use crate::{
    model::{Band, Checksum, Delivery, Error, MessageId, Result},
    store::{BandPage, Flaw, Tx},
};

const FLAW: &str = "messages whose payload or command does not match its checksum";
const READ_BYTES: usize = 4 << 20;
const READ_MESSAGES: usize = 2000;
/// How many of the damaged messages are named.
const NAMED: usize = 20;

/// For whatever would keep some of a message's content under a new checksum.
pub fn refuse(delivery: &Delivery) -> Result<()> {
    if !delivery.is_damaged() {
        return Ok(());
    }
    let id = delivery.message.id();
    Err(Error::conflict(format!("message {id}: {}", Checksum::MISMATCH))
        .hint(format!("see what is left of it with `qlane message show {id}`, cancel it, and add it afresh")))
}

/// Reads every payload.
pub fn find(tx: &Tx) -> Result<Option<Flaw>> {
    let mut damaged: Vec<MessageId> = Vec::new();
    for (queue, counts) in tx.counts_in(Band::FIRST..=Band::Cancelled)? {
        // A damaged store may have messages in no queue, which another check reports.
        let definition = tx.find_queue_by_id(queue)?;
        for band in counts.occupied() {
            let mut page = BandPage::first(queue, band, READ_MESSAGES);
            loop {
                let mut read = tx.deliveries_in(page, READ_BYTES)?;
                if let Some(definition) = &definition {
                    environments::attach(tx, definition, &mut read)?;
                }
                let Some(last) = read.last().filter(|last| last.message.id() > page.after) else { break };
                page.after = last.message.id();
                damaged.extend(read.iter().filter(|one| one.is_damaged()).map(|one| one.message.id()));
            }
        }
    }
    damaged.sort_unstable();
    let mut ids: Vec<_> = damaged.iter().take(NAMED).map(MessageId::to_string).collect();
    ids.extend((damaged.len() > NAMED).then(|| format!("and {} more", damaged.len() - NAMED)));
    let problem = format!("{FLAW}: {}", ids.join(" "));
    Ok((!damaged.is_empty()).then_some(Flaw { problem, repairable: false }))
}

//! Stores most of a long output ahead of its attempt's result, in parts. Neither the worker's memory nor any
//! transaction then has to hold all of it.

use super::spill::Spill;
use crate::{
    model::{CHANNELS, Capture, Channel, Error, Result, Slot},
    store::{Address, Scope, Store},
    sys,
};

const PART: usize = 1 << 20;
/// At least this much of each channel's end stays with the result, where errors and notices find it.
const END: usize = 1 << 18;

pub fn is_long(output: &Capture<Spill>) -> bool {
    CHANNELS.iter().any(|channel| output.length(*channel).min(output.limit() as u64) >= (PART + END) as u64)
}

/// Returns the ends that are left, and the note of the parts. After an error, the parts count for nothing.
pub fn store_parts(database: &Address, slot: &Slot, output: &Capture<Spill>) -> Result<([Vec<u8>; 2], String)> {
    let store = Store::connect(database)?;
    let note = format!("{:x}", sys::random_id());
    let store_part = |channel: Channel, part: &[u8]| {
        store.yield_to_writers();
        store.write(Scope::queue(slot.queue), |tx| {
            let running = tx.find_message(slot.id)?.map(|message| message.slot);
            // Nothing would remove the parts of a message that has gone, or of each run that is deferred.
            if !running.is_some_and(|now| now.claim == slot.claim && now.deferral.asked.is_none()) {
                return Err(Error::conflict("the attempt will not be recorded"));
            }
            tx.add_output_part(slot, &note, channel, part)
        })
    };
    let mut ends = [Vec::new(), Vec::new()];
    for (channel, end) in CHANNELS.into_iter().zip(&mut ends) {
        let mut stored = Ok(());
        let read = output.read_kept(channel, |bytes| {
            if stored.is_ok() {
                end.extend_from_slice(bytes);
                if end.len() >= PART + END {
                    stored = store_part(channel, end.drain(..PART).as_slice());
                }
            }
        });
        stored.and(read.map_err(|error| anyhow::Error::from(error).into()))?;
    }
    Ok((ends, note))
}

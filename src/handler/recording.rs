//! Where the output of a handler's process goes: to the store, to the live log, and to `each`.

use std::time::{Duration, Instant};

use super::{context::HandlerContext, long_output, spill::Spill, transcript::Transcript};
use crate::{
    model::{Capture, Channel, OutputLayout, OutputLimit, Piece, Queue, Retention, Slot},
    sys::live_log,
};

/// A follower on another host needs this long to pin a log that it has found.
const TIME_TO_PIN: Duration = Duration::from_secs(1);

pub struct Recording<'a> {
    context: &'a HandlerContext,
    slot: &'a Slot,
    kept: Capture<Spill>,
    live: Option<live_log::Writer>,
    transcripts: Option<[Transcript<'a>; 2]>,
}

impl<'a> Recording<'a> {
    pub fn begin(context: &'a HandlerContext, queue: &Queue, slot: &'a Slot) -> Self {
        let transcripts = context.transcripts.as_ref().map(|transcripts| transcripts.begin(slot.id));
        // Output that is not kept is needed only for the error.
        let is_kept = queue.policy().retention != Retention::WithoutOutput;
        let limit = if is_kept { queue.settings.max_output() } else { OutputLimit::FOR_DATA };
        Self { context, slot, kept: Capture::new(limit), live: None, transcripts }
    }

    pub fn push(&mut self, channel: Channel, bytes: &[u8]) {
        // The log is then the only place that has everything.
        if self.kept.has_room(channel, 0) && !self.kept.has_room(channel, bytes.len()) {
            self.create_live_log();
        }
        if let Some(live) = &mut self.live {
            live.append(Piece { channel, offset: self.kept.length(channel), bytes });
        }
        if let Some(transcripts) = &mut self.transcripts {
            transcripts[channel as usize].push(bytes);
        }
        self.kept.push(channel, bytes);
    }

    /// Lets others read the output from now on, if there is any.
    pub fn go_live(&mut self) {
        if !self.kept.is_empty() {
            self.create_live_log();
        }
    }

    fn create_live_log(&mut self) {
        if self.live.is_some() {
            return;
        }
        let wait = if self.context.database.is_shared_by_hosts() { TIME_TO_PIN } else { Duration::ZERO };
        self.live = self.context.presence.create_live_log(self.slot.id, self.slot.run(), Instant::now() + wait);
        self.live.take_if(|live| self.kept.replay(|piece| live.append(piece)).is_err());
    }

    /// Returns what the store keeps. It fails if `each` would not get all of the output.
    pub fn finish(self) -> std::io::Result<([Vec<u8>; 2], OutputLayout)> {
        let mut layout = self.kept.layout();
        let store_parts = || long_output::store_parts(&self.context.database, self.slot, &self.kept).ok();
        // If the store takes no parts, the loop gets all of it, and tries for as long as it takes.
        let kept = match long_output::is_long(&self.kept).then(store_parts).flatten() {
            Some((ends, note)) => {
                layout.parts = Some(note);
                ends
            }
            None => self.kept.kept()?,
        };
        if let Some(live) = self.live {
            live.finish(!layout.is_cut());
        }
        if let Some((all, streams)) = self.context.transcripts.as_ref().zip(self.transcripts) {
            all.keep(self.slot.id, streams)?;
        }
        Ok((kept, layout))
    }
}

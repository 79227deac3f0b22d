//! Where the output of a handler's process goes: to the store, to the live log, and to `each`.

use std::time::{Duration, Instant};

use super::{context::HandlerContext, transcript::Transcript};
use crate::{
    model::{Capture, Channel, OutputLayout, Piece, Queue, Slot},
    sys::live_log,
};

/// A follower on another host needs this long to pin a log that it has found.
const TIME_TO_PIN: Duration = Duration::from_secs(1);

pub struct Recording<'a> {
    context: &'a HandlerContext,
    slot: &'a Slot,
    kept: Capture,
    live: Option<live_log::Writer>,
    transcripts: Option<[Transcript<'a>; 2]>,
}

impl<'a> Recording<'a> {
    pub fn begin(context: &'a HandlerContext, queue: &Queue, slot: &'a Slot) -> Self {
        let transcripts = context.transcripts.as_ref().map(|transcripts| transcripts.begin(slot.id));
        Self { context, slot, kept: Capture::new(queue.settings.max_output()), live: None, transcripts }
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
        if let Some(live) = &mut self.live {
            let ([stdout, stderr], layout) = self.kept.clone().finish();
            layout.pieces([&stdout, &stderr]).into_iter().for_each(|piece| live.append(piece));
        }
    }

    /// Returns what the store keeps. It fails if `each` would not get all of the output.
    pub fn finish(self) -> std::io::Result<([Vec<u8>; 2], OutputLayout)> {
        let (kept, layout) = self.kept.finish();
        if let Some(live) = self.live {
            live.finish(!layout.is_cut());
        }
        if let Some((all, streams)) = self.context.transcripts.as_ref().zip(self.transcripts) {
            all.keep(self.slot.id, streams)?;
        }
        Ok((kept, layout))
    }
}

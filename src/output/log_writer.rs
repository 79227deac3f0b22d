//! Writes a worker's log and its progress bar from a thread of their own, so that a pipe that nobody reads, or a
//! terminal under Ctrl-S, never stops the worker.

use std::{
    collections::VecDeque,
    io,
    os::fd::AsFd,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use rustix::io::Errno;

use super::progress::Progress;
use crate::sys;

/// With this many bytes unwritten, further lines are refused.
const CAPACITY: usize = 1 << 20;
/// A reader that is merely slow gets this long to make room, before any line is refused.
const ROOM_WAIT: Duration = Duration::from_millis(250);
/// At the end, a reader that takes nothing for this long is given up on.
const CLOSE_WAIT: Duration = Duration::from_secs(1);
/// A pipe takes this much whole or not at all, so an exit leaves no half line in it.
const CHUNK: usize = 4096;

pub struct BarPosition {
    pub finished: u64,
    pub total: u64,
    pub note: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Open,
    Closing,
    Closed,
}

#[derive(Default)]
struct State {
    chunks: VecDeque<String>,
    /// The bytes in `chunks`, and in the chunk that is being written.
    unwritten: usize,
    /// Lines are being refused, until the reader has taken half of what waits.
    overflowing: bool,
    position: Option<BarPosition>,
    stage: Stage,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, timeout: Duration, condition: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_timeout_while(self.lock(), timeout, condition).unwrap_or_else(PoisonError::into_inner).0
    }
}

pub struct LogWriter(Arc<Shared>);

impl LogWriter {
    pub fn start(bar: Progress) -> io::Result<Self> {
        let shared = Arc::<Shared>::default();
        let for_thread = Arc::clone(&shared);
        std::thread::Builder::new().name("log".to_owned()).spawn(move || write_until_closed(&for_thread, bar))?;
        Ok(Self(shared))
    }

    /// Whether more lines should be sent now.
    pub fn has_room(&self) -> bool {
        let mut state = self.0.wait_while(ROOM_WAIT, |state| !state.overflowing && state.unwritten >= CAPACITY);
        state.overflowing = state.unwritten >= if state.overflowing { CAPACITY / 2 } else { CAPACITY };
        !state.overflowing
    }

    /// Takes whole lines, even if there is no room.
    pub fn send(&self, lines: &str) {
        let mut state = self.0.lock();
        state.unwritten += lines.len();
        for line in lines.split_inclusive('\n') {
            match state.chunks.back_mut() {
                Some(chunk) if chunk.len() + line.len() <= CHUNK => chunk.push_str(line),
                _ => state.chunks.push_back(line.to_owned()),
            }
        }
        drop(state);
        self.0.changed.notify_all();
    }

    pub fn move_bar(&self, position: BarPosition) {
        self.0.lock().position = Some(position);
        self.0.changed.notify_all();
    }

    /// Waits for as long as the reader goes on reading, within `limit`. Returns whether everything was written.
    pub fn close(&self, limit: Duration) -> bool {
        let began = Instant::now();
        self.0.lock().stage = Stage::Closing;
        self.0.changed.notify_all();
        loop {
            let before = self.0.lock().unwritten;
            let state = self.0.wait_while(CLOSE_WAIT, |state| state.stage != Stage::Closed);
            if state.stage == Stage::Closed || state.unwritten == before || began.elapsed() >= limit {
                return state.stage == Stage::Closed;
            }
        }
    }
}

fn write_until_closed(shared: &Shared, bar: Progress) {
    let is_idle = |state: &mut State| state.chunks.is_empty() && state.position.is_none();
    loop {
        let waited = shared.changed.wait_while(shared.lock(), |state| is_idle(state) && state.stage == Stage::Open);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        if is_idle(&mut state) {
            break;
        }
        let position = state.position.take();
        let chunk = state.chunks.pop_front();
        drop(state);
        if let Some(BarPosition { finished, total, note }) = position {
            bar.set(finished, total, note);
        }
        if let Some(chunk) = chunk {
            bar.around(|| write_to_stderr(chunk.as_bytes()));
            shared.lock().unwritten -= chunk.len();
            shared.changed.notify_all();
        }
    }
    drop(bar);
    shared.lock().stage = Stage::Closed;
    shared.changed.notify_all();
}

/// Bypasses the standard library's lock on stderr, which a blocked write would hold for ever.
fn write_to_stderr(mut bytes: &[u8]) {
    let stderr = io::stderr();
    while !bytes.is_empty() {
        match rustix::io::write(&stderr, bytes) {
            Ok(count @ 1..) => bytes = &bytes[count..],
            // Whoever shares the pipe may have made it non-blocking.
            Err(Errno::AGAIN | Errno::INTR) => drop(sys::has_room(stderr.as_fd(), Duration::from_secs(60))),
            _ => return,
        }
    }
}

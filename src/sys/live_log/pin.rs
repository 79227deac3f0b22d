//! Keeps a message's live logs whole for a reader that needs every byte, however slowly it reads.
//!
//! A pin is a side file that says how far its holder has read. A kernel lock proves that the holder is alive, so
//! one that is killed keeps nothing.

use std::{
    cell::Cell,
    fs::{File, TryLockError},
    os::unix::fs::{FileExt, MetadataExt},
};

use super::names::Name;
use crate::{model::MessageId, sys::SideDir};

/// Attempt 0 is before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub attempt: u32,
    pub position: u64,
}

pub struct Pin {
    side: SideDir,
    name: String,
    file: File,
    attempt: Cell<u32>,
}

impl Pin {
    pub fn hold(side: &SideDir, id: MessageId) -> Option<Self> {
        loop {
            let name = Name::Pin(id, fastrand::u32(..)).to_string();
            let file = side.create(&name).ok()?;
            // An exclusive lock would be taken for a worker's.
            file.lock_shared().ok()?;
            // Until it was locked, a sweep could take it for a dead reader's.
            if file.metadata().ok()?.nlink() > 0 {
                return Some(Self { side: side.clone(), name, file, attempt: Cell::new(0) });
            }
        }
    }

    /// Says that the attempt's log is open, and has been read up to `position`.
    pub fn advance(&self, attempt: u32, position: u64) {
        let _ = self.file.write_all_at(&[u64::from(attempt).to_le_bytes(), position.to_le_bytes()].concat(), 0);
        if self.attempt.replace(attempt) != attempt {
            sweep(&self.side);
        }
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        self.side.remove(&self.name);
        sweep(&self.side);
        self.side.remove_if_empty();
    }
}

/// How far a pin's holder has read. The pin of a dead one is removed.
fn place(side: &SideDir, name: Name) -> Option<Place> {
    let file = File::open(side.path().join(name.to_string())).ok()?;
    if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        side.remove(&name.to_string());
        // Closing would not release the lock while a handler being spawned shares the descriptor.
        let _ = file.unlock();
        return None;
    }
    let mut numbers = [[0; 8]; 2];
    let _ = file.read_at(numbers.as_flattened_mut(), 0);
    let [attempt, position] = numbers.map(u64::from_le_bytes);
    Some(Place { attempt: attempt as u32, position })
}

/// The place of the message's slowest reader.
pub fn earliest(side: &SideDir, id: MessageId) -> Option<Place> {
    let pins = Name::all_in(side).filter(|name| matches!(name, Name::Pin(pinned, _) if *pinned == id));
    pins.filter_map(|name| place(side, name)).min()
}

/// Removes the pins of dead readers, and the ended logs that no live one has yet to open.
pub fn sweep(side: &SideDir) {
    for name in Name::all_in(side) {
        match name {
            Name::Pin(..) => drop(place(side, name)),
            Name::Ended(id, attempt) if earliest(side, id).is_none_or(|place| place.attempt >= attempt) => {
                side.remove(&name.to_string());
            }
            Name::Ended(..) | Name::Running(..) => {}
        }
    }
}

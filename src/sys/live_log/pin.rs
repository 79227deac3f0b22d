//! Keeps a message, and all of its live logs, for a reader that needs every byte, however slowly it reads.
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

/// Run 0 is before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub run: u32,
    pub position: u64,
}

pub struct Pin {
    side: SideDir,
    name: String,
    file: File,
    run: Cell<u32>,
}

impl Pin {
    pub fn hold(side: &SideDir, id: MessageId) -> Option<Self> {
        // Until it is locked, a sweep can take it for a dead reader's, and remove it even while it is being created.
        (0..10).find_map(|_| {
            let name = Name::Pin(id, fastrand::u32(..)).to_string();
            let file = side.create(&name).ok()?;
            // An exclusive lock would be taken for a worker's.
            file.lock_shared().ok()?;
            let is_there = file.metadata().ok()?.nlink() > 0;
            is_there.then(|| Self { side: side.clone(), name, file, run: Cell::new(0) })
        })
    }

    /// Says that the run's log is open, and has been read up to `position`.
    pub fn advance(&self, run: u32, position: u64) {
        let _ = self.file.write_all_at(&[u64::from(run).to_le_bytes(), position.to_le_bytes()].concat(), 0);
        if self.run.replace(run) != run {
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
    let [run, position] = numbers.map(u64::from_le_bytes);
    Some(Place { run: run as u32, position })
}

/// The place of the message's slowest reader.
pub fn earliest(side: &SideDir, id: MessageId) -> Option<Place> {
    let pins = Name::all_in(side).filter(|name| matches!(name, Name::Pin(pinned, _) if *pinned == id));
    pins.filter_map(|name| place(side, name)).min()
}

/// The messages that a live reader has pinned.
pub fn pinned(side: &SideDir) -> Vec<MessageId> {
    let held = |name| match name {
        Name::Pin(id, _) => place(side, name).map(|_| id),
        Name::Running(..) | Name::Ended(..) => None,
    };
    Name::all_in(side).filter_map(held).collect()
}

/// Removes the pins of dead readers, and the ended logs that no live one has yet to open.
pub fn sweep(side: &SideDir) {
    for name in Name::all_in(side) {
        match name {
            Name::Pin(..) => drop(place(side, name)),
            Name::Ended(id, run) if earliest(side, id).is_none_or(|place| place.run >= run) => {
                side.remove(&name.to_string());
            }
            Name::Ended(..) | Name::Running(..) => {}
        }
    }
}

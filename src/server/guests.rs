//! Shares out connections and memory. When either runs out, it is taken from whoever has held it longest without
//! proving a secret, so that slow clients cannot keep a sender out.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use rustix::process::{Resource, getrlimit};
use tokio::sync::Notify;

use crate::sys::files;

const MAX_CONNECTIONS: u64 = 1000;
/// Connections leave these for the store, and for the files of secrets.
const SPARE_DESCRIPTORS: u64 = 48;
/// For all bodies together, beyond [`FREE_BYTES`] of each.
const MAX_BYTES: usize = 64 << 20;
const FREE_BYTES: usize = 16 << 10;

struct Seat {
    dismissal: Arc<Notify>,
    has_proved_secret: bool,
    /// Of a body that has not been verified yet.
    unverified_bytes: usize,
}

#[derive(Default)]
struct Seats {
    /// By their order of arrival.
    taken: BTreeMap<u64, Seat>,
    capacity: usize,
    arrivals: u64,
    bytes: usize,
}

impl Seats {
    fn dismiss_oldest(&mut self, may_go: impl Fn(u64, &Seat) -> bool) -> bool {
        let oldest = self.taken.iter().find(|(number, seat)| may_go(**number, seat)).map(|(number, _)| *number);
        oldest.and_then(|number| self.vacate(number)).map(|seat| seat.dismissal.notify_one()).is_some()
    }

    fn vacate(&mut self, number: u64) -> Option<Seat> {
        let seat = self.taken.remove(&number)?;
        self.bytes -= seat.unverified_bytes;
        Some(seat)
    }
}

#[derive(Clone)]
pub struct Guests(Arc<Mutex<Seats>>);

/// One connection.
pub struct Guest {
    guests: Guests,
    number: u64,
    dismissal: Arc<Notify>,
}

/// The memory of a verified body, until it has been stored.
pub struct Charge {
    guests: Guests,
    bytes: usize,
}

impl Guests {
    pub fn new() -> Self {
        files::allow_open_files(MAX_CONNECTIONS + SPARE_DESCRIPTORS);
        let allowed = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
        let capacity = allowed.saturating_sub(SPARE_DESCRIPTORS).clamp(1, MAX_CONNECTIONS) as usize;
        Self(Arc::new(Mutex::new(Seats { capacity, ..Seats::default() })))
    }

    fn lock(&self) -> MutexGuard<'_, Seats> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if it is full of connections that have proved a secret.
    pub fn admit(&self) -> Option<Guest> {
        let mut seats = self.lock();
        if seats.taken.len() >= seats.capacity && !seats.dismiss_oldest(|_, seat| !seat.has_proved_secret) {
            return None;
        }
        seats.arrivals += 1;
        let (number, dismissal) = (seats.arrivals, Arc::new(Notify::new()));
        seats
            .taken
            .insert(number, Seat { dismissal: Arc::clone(&dismissal), has_proved_secret: false, unverified_bytes: 0 });
        Some(Guest { guests: self.clone(), number, dismissal })
    }
}

impl Guest {
    pub async fn dismissed(&self) {
        self.dismissal.notified().await;
    }

    /// Asks for room for a body that has come to `length` so far. A length of 0 gives it back.
    pub fn hold(&self, length: usize) -> bool {
        let wanted = length.saturating_sub(FREE_BYTES);
        let mut seats = self.guests.lock();
        let Some(held) = seats.taken.get(&self.number).map(|seat| seat.unverified_bytes) else { return false };
        while seats.bytes - held + wanted > MAX_BYTES {
            if !seats.dismiss_oldest(|number, seat| number != self.number && seat.unverified_bytes > 0) {
                return false;
            }
        }
        seats.bytes = seats.bytes - held + wanted;
        seats.taken.entry(self.number).and_modify(|seat| seat.unverified_bytes = wanted);
        true
    }

    pub fn note_proof(&self) -> Charge {
        let bytes = self.guests.lock().taken.get_mut(&self.number).map_or(0, |seat| {
            seat.has_proved_secret = true;
            std::mem::take(&mut seat.unverified_bytes)
        });
        Charge { guests: self.guests.clone(), bytes }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.guests.lock().vacate(self.number);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.guests.lock().bytes -= self.bytes;
    }
}

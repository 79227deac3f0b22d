//! Work that reads a whole source, on a thread of its own so that other changes get through meanwhile.

use std::{
    thread::JoinHandle,
    time::{Duration, Instant},
};

use crate::{
    model::{Error, Result},
    store::Store,
};

/// Nothing waits for a job when the worker exits, so its work must be safe to cut short.
pub struct Job<T>(JoinHandle<(Result<T>, Duration)>);

impl<T: Send + 'static> Job<T> {
    pub fn start(store: &Store, work: impl FnOnce(&Store) -> Result<T> + Send + 'static) -> Result<Self> {
        let address = store.address().clone();
        let timed = move || {
            let began = Instant::now();
            (Store::connect(&address).and_then(|store| work(&store)), began.elapsed())
        };
        Ok(Self(std::thread::Builder::new().name("compare".to_owned()).spawn(timed).map_err(anyhow::Error::from)?))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Its result, and how long it took.
    pub fn finish(self) -> (Result<T>, Duration) {
        self.0.join().unwrap_or_else(|_| (Err(Error::system("a comparison ended unexpectedly")), Duration::ZERO))
    }
}

//! The queues that take requests, as they are now.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::sync::Mutex;

use super::reader::Reader;
use crate::{
    model::{Queue, Result, Scheme},
    store::{Address, Tx},
    sys::files,
};

/// Requests that arrive this close together share one look at the store. No command ends and no client starts in less.
const FRESH: Duration = Duration::from_millis(1);

pub struct Door {
    pub queue: Arc<Queue>,
    pub scheme: Scheme,
}

impl Door {
    /// Read for each request, so that a secret stops working as soon as it is taken out.
    pub fn secrets(&self) -> Result<Vec<String>> {
        files::read_accepted_secrets(self.scheme, self.queue.settings.accept_secret_file.as_deref().unwrap_or_default())
    }
}

pub fn open_queues(tx: &Tx) -> Result<HashMap<String, Arc<Queue>>> {
    let open = tx.queues()?.into_iter().filter(|queue| queue.settings.accept.is_some());
    Ok(open.map(|queue| (queue.name.clone(), queue)).collect())
}

#[derive(Default)]
struct Known {
    queues: HashMap<String, Arc<Queue>>,
    generation: Option<i64>,
    /// When the latest look began, and why it failed, if it did.
    looked: Option<(Instant, Option<String>)>,
}

pub struct Doors {
    reader: Reader,
    known: Mutex<Known>,
}

impl Doors {
    pub fn start(address: &Address) -> Result<Self> {
        Ok(Self { reader: Reader::start(address)?, known: Mutex::default() })
    }

    /// A name that is no queue's costs the store no more than any other.
    pub async fn find(&self, name: &str) -> Result<Option<Door>, String> {
        let arrived = Instant::now();
        let mut known = self.known.lock().await;
        if known.looked.as_ref().is_none_or(|(began, _)| *began + FRESH < arrived) {
            let (began, generation) = (Instant::now(), known.generation);
            let read = move |tx: &Tx| {
                let has_changed = generation != Some(tx.generation());
                has_changed.then(|| Ok((Some(tx.generation()), open_queues(tx)?))).transpose()
            };
            let changed = self.reader.read(read).await;
            known.looked = Some((began, changed.as_ref().err().map(|error| error.message())));
            if let Ok(Some(changed)) = changed {
                (known.generation, known.queues) = changed;
            }
        }
        if let Some((_, Some(failure))) = &known.looked {
            return Err(failure.clone());
        }
        Ok(known
            .queues
            .get(name)
            .and_then(|queue| Some(Door { scheme: queue.settings.accept?, queue: Arc::clone(queue) })))
    }
}

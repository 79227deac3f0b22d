//! Keeps what `--print` has yet to read: the message, whatever its `--keep`, and the output of its deferred runs.

use std::time::{Duration, Instant};

use foldhash::HashSet;

use crate::{
    model::{Document, MessageId, RemotePin, Result},
    store::{Scope, Store, Tx},
    sys::live_log::Pin,
};

const RENEW_EVERY: Duration = Duration::from_secs(60);

/// One reader's pins on a message.
pub struct Pins {
    pub local: Option<Pin>,
    /// With the time of its last renewal.
    remote: Option<(RemotePin, Instant)>,
}

impl Pins {
    pub fn hold(store: &Store, tx: &Tx, message: MessageId) -> Result<Self> {
        let mut pins = Self { local: store.side_dir().and_then(|side| Pin::hold(&side, message)), remote: None };
        if store.address().is_shared_by_hosts() {
            let pin = RemotePin { message, holder: fastrand::u32(..), renewed_at: tx.now };
            tx.save(&pin)?;
            pins.remote = Some((pin, Instant::now()));
        }
        Ok(pins)
    }

    pub fn renew(&mut self, store: &Store) -> Result<()> {
        if let Some((pin, renewed)) = &mut self.remote
            && renewed.elapsed() >= RENEW_EVERY
        {
            store.write(Scope::queues([]), |tx| tx.save(&RemotePin { renewed_at: tx.now, ..*pin }))?;
            *renewed = Instant::now();
        }
        Ok(())
    }

    pub fn release(self, store: &Store) {
        if let Some((pin, _)) = &self.remote {
            // One that stays lapses.
            let _ = store.write(Scope::queues([]), |tx| tx.remove::<RemotePin>(&pin.name()));
        }
    }
}

/// The messages that anyone has pinned. They are looked up only once someone asks.
#[derive(Default)]
pub struct Pinned(Option<HashSet<MessageId>>);

impl Pinned {
    pub fn contains(&mut self, tx: &Tx, id: MessageId) -> Result<bool> {
        if self.0.is_none() {
            self.0 = Some(read_pinned(tx)?);
        }
        Ok(self.0.as_ref().is_some_and(|pinned| pinned.contains(&id)))
    }
}

/// It also removes the pins that have lapsed.
fn read_pinned(tx: &Tx) -> Result<HashSet<MessageId>> {
    let mut pinned: HashSet<_> = tx.pinned_on_this_host().into_iter().collect();
    if tx.address().is_shared_by_hosts() {
        for pin in tx.list::<RemotePin>()? {
            if pin.renewed_at + RemotePin::LASTS > tx.now {
                pinned.insert(pin.message);
            } else {
                tx.remove::<RemotePin>(&pin.name())?;
            }
        }
    }
    Ok(pinned)
}

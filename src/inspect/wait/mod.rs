//! Waits for messages, runs or whole queues to be done.

mod messages;
mod queues;
mod run;

pub use messages::{Awaited, Mark};
pub use queues::for_queues;
pub use run::for_run;

use crate::{
    engine::poll::until,
    model::{Error, ErrorKind, LogEntry, LogPosition, QueueId, Result, Span},
    store::Store,
};

/// As [`until`], for a wait that rides out an outage of the store. It fails if the timeout passes during one.
fn until_despite_outages<T>(
    store: &Store,
    timeout: Option<Span>,
    onlooker: &mut dyn Onlooker,
    mut look: impl FnMut(&mut dyn Onlooker) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let mut outage = None;
    let found = until(store, timeout, || match look(onlooker) {
        Err(error) if error.is_transient() => {
            if outage.is_none() {
                onlooker.outage_began(&error);
            }
            outage = Some(error);
            Ok(None)
        }
        looked => {
            outage = None;
            looked
        }
    })?;
    outage.map_or(Ok(found), |error| {
        Err(Error::new(ErrorKind::DidNotHappen, format!("the timeout passed during an outage: {}", error.message()))
            .hint("the work is stored; wait for it again with `qlane wait` or `qlane queue wait`"))
    })
}

/// What a wait tells its caller as it goes.
pub trait Onlooker {
    /// Called after each look, the last one too, with the queues whose work the wait depends on.
    fn looked(&mut self, queues: &[QueueId]) -> Result<()>;
    /// The store cannot be used just now, and the wait goes on.
    fn outage_began(&mut self, cause: &Error);
}

/// Passes on the entries of a log that come after `after`, until `visit` fails.
pub fn follow_trail<T: LogEntry>(
    store: &Store,
    mut after: LogPosition,
    mut visit: impl FnMut(Vec<T>) -> Result<()>,
) -> Result<()> {
    until::<()>(store, None, || {
        let entries = store.read(|tx| tx.log_after(after))?;
        if let Some((position, _)) = entries.last() {
            after = *position;
        }
        visit(entries.into_iter().map(|(_, entry)| entry).collect())?;
        Ok(None)
    })?;
    Ok(())
}

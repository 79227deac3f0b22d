//! A poller's connection to a server. It is made on a thread of its own, so that a server which does not answer keeps
//! no other source waiting.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use crate::{
    model::{Error, Result, Source},
    pipeline::source::postgres::SourceServer,
};

/// Most connections are ready by then. One that is not is looked for again at the next poll.
const FIRST_WAIT: Duration = Duration::from_millis(30);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Link {
    db: Option<SourceServer>,
    connecting: Option<Receiver<Result<SourceServer>>>,
}

impl Link {
    /// `None` while it is still connecting. The connection goes back with [`Self::keep`], unless it has failed.
    pub fn take(&mut self, source: &Source) -> Result<Option<SourceServer>> {
        if self.db.is_some() {
            return Ok(self.db.take());
        }
        let (connecting, wait) = match self.connecting.take() {
            Some(connecting) => (connecting, Duration::ZERO),
            None => (connect(source.clone())?, FIRST_WAIT),
        };
        match connecting.recv_timeout(wait) {
            Ok(db) => Ok(Some(db?)),
            Err(RecvTimeoutError::Timeout) => {
                self.connecting = Some(connecting);
                Ok(None)
            }
            Err(RecvTimeoutError::Disconnected) => Err(Error::system("connecting ended unexpectedly")),
        }
    }

    pub fn keep(&mut self, db: SourceServer) {
        self.db = Some(db);
    }
}

fn connect(source: Source) -> Result<Receiver<Result<SourceServer>>> {
    let (sender, receiver) = mpsc::channel();
    let open = move || {
        // It does not wait for a lock, since the other sources are not polled meanwhile.
        let db = SourceServer::open(&source, Duration::ZERO);
        let _ = sender.send(db.map(|db| db.with_answer_timeout(ANSWER_TIMEOUT)));
    };
    std::thread::Builder::new().name("connect".to_owned()).spawn(open).map_err(anyhow::Error::from)?;
    Ok(receiver)
}

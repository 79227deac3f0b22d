//! Carries the output of a running attempt to another host, for as long as someone there follows it.
//!
//! A [`RemoteOutput`] asks with a row in `followers`. The worker's watchdog [`copy`]s its live log into that row, and the
//! follower empties it.

use std::{
    cell::RefCell,
    collections::{HashMap, hash_map::Entry},
    sync::mpsc::{Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::Context;

use super::{connection::Connection, server::Server};
use crate::{
    model::{Band, MessageId, Result, WorkerId},
    store::backend::LiveOutput,
    sys::{
        SideDir,
        live_log::{self, Pin, Reader},
    },
};

const COPY_EVERY: Duration = Duration::from_millis(250);

/// Copying waits while a follower has this much to read.
const MOST_UNREAD: usize = 8 << 20;

/// How long a follower waits for the last of an attempt's output, which a dead host would never send.
const WAIT_FOR_END: Duration = Duration::from_secs(3);

/// Names a row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Ask {
    follower: String,
    message: MessageId,
    run: i64,
    is_whole: bool,
}

macro_rules! about {
    ($ask:expr, $sql:expr $(, $more:expr)*) => {
        request!($sql, $ask.follower.as_str(), $ask.message, $ask.run, $ask.is_whole $(, $more)*)
    };
}

impl Ask {
    fn new(follower: &str, message: MessageId, run: u32, is_whole: bool) -> Self {
        Self { follower: follower.to_owned(), message, run: run.into(), is_whole }
    }

    fn leave(&self, connection: &RefCell<Connection>) {
        // A row that stays is removed by a later follower.
        let _ = connection.borrow_mut().run_alone(|| about!(self, query!("followers/leave")));
    }
}

pub struct RemoteOutput<'a> {
    connection: &'a RefCell<Connection>,
    ask: Ask,
    has_ended: bool,
}

impl<'a> RemoteOutput<'a> {
    /// `None` until the copying has begun. A role that may not write gets the output when the attempt has ended.
    pub fn open(
        connection: &'a RefCell<Connection>,
        name: &str,
        message: MessageId,
        run: u32,
        is_whole: bool,
    ) -> Option<Self> {
        let ask = Ask::new(name, message, run, is_whole);
        let request = || about!(ask, query!("followers/ask"), Band::Running);
        let rows = connection.borrow_mut().run_alone(request).ok()?;
        let is_open: bool = rows.first()?.try_get(0).ok()?;
        is_open.then(|| Self { connection, ask, has_ended: false })
    }

    /// Takes back what an [`Self::open`] that gave `None` has asked for.
    pub fn withdraw(connection: &RefCell<Connection>, name: &str, message: MessageId, run: u32, is_whole: bool) {
        Ask::new(name, message, run, is_whole).leave(connection);
    }

    fn take(&mut self) -> Option<Vec<u8>> {
        let request = || about!(self.ask, query!("followers/take"));
        let rows = self.connection.borrow_mut().run_alone(request).ok()?;
        let row = rows.first()?;
        self.has_ended = row.try_get(1).ok()?;
        row.try_get(0).ok()
    }
}

impl LiveOutput for RemoteOutput<'_> {
    fn read(&mut self, is_over: bool) -> Vec<u8> {
        let give_up_at = Instant::now() + WAIT_FOR_END;
        while !self.has_ended {
            let Some(bytes) = self.take() else { break };
            if !bytes.is_empty() || !is_over || Instant::now() >= give_up_at {
                return bytes;
            }
            thread::sleep(COPY_EVERY / 5);
        }
        Vec::new()
    }

    /// The other host's pin is the one that counts.
    fn position(&self) -> u64 {
        0
    }
}

impl Drop for RemoteOutput<'_> {
    fn drop(&mut self) {
        self.ask.leave(self.connection);
    }
}

/// Serves a worker's followers until `stop` is dropped. It holds a connection only while this host has live logs.
pub fn copy(server: &Server, side: &SideDir, worker: WorkerId, stop: &Receiver<()>) {
    let mut connection = None;
    let mut readers = HashMap::new();
    loop {
        let is_last = stop.recv_timeout(COPY_EVERY) != Err(RecvTimeoutError::Timeout);
        if readers.is_empty() && !live_log::any_exists(side) {
            connection = None;
        } else if let Ok(mut open) = connection.take().map_or_else(|| Connection::new(server), Ok) {
            open.timeout = Some(WAIT_FOR_END);
            // A follower notices what an error here leaves out, and turns to the output that the store has kept.
            let _ = copy_once(&mut open, side, worker, &mut readers, is_last);
            connection = Some(open);
        }
        if is_last {
            return;
        }
    }
}

fn copy_once(
    connection: &mut Connection,
    side: &SideDir,
    worker: WorkerId,
    readers: &mut HashMap<Ask, (Reader, Option<Pin>)>,
    is_last: bool,
) -> Result<()> {
    let mut asks = HashMap::new();
    for row in connection.run_alone(|| request!(query!("followers/of_worker"), worker))? {
        let (ask, unread) = read_ask(&row).context("a follower's row is unreadable")?;
        asks.insert(ask, unread);
    }
    readers.retain(|ask, _| asks.contains_key(ask));
    for (ask, unread) in asks {
        let run = ask.run as u32;
        let (reader, pin) = match readers.entry(ask.clone()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(unopened) => {
                let Some(reader) = Reader::open(side, ask.message, run) else { continue };
                unopened.insert((reader, ask.is_whole.then(|| Pin::hold(side, ask.message)).flatten()))
            }
        };
        let is_written = reader.is_removed();
        let mut bytes = Vec::new();
        let mut is_read = false;
        while !is_read && unread + bytes.len() < MOST_UNREAD {
            let more = reader.read();
            is_read = more.is_empty();
            bytes.extend(more);
        }
        if let Some(pin) = pin {
            pin.advance(run, reader.position());
        }
        let is_over = is_last || (is_written && is_read);
        let give = || about!(ask, query!("followers/give"), bytes.as_slice(), is_over);
        connection.run_alone(give)?;
    }
    Ok(())
}

/// With how many bytes its follower has yet to take.
fn read_ask(row: &tokio_postgres::Row) -> anyhow::Result<(Ask, usize)> {
    let message = MessageId(row.try_get(1)?);
    let ask = Ask { follower: row.try_get(0)?, message, run: row.try_get(2)?, is_whole: row.try_get(3)? };
    Ok((ask, row.try_get::<_, i64>(4)?.try_into()?))
}

//! A process beside each worker that holds its lease, and ends its handlers before anyone else may take their messages.
//!
//! It has a session and a connection of its own, so it goes on when the worker is killed, frozen or waiting for a
//! lock. The worker holds the other end of its stdin, and reads [`LAPSED`] and [`RENEWED`] from its stdout.
//!
//! | When | It |
//! |---|---|
//! | every fifth of the lease | raises the worker's beat |
//! | three quarters have passed since it sent the last beat that arrived | has the worker end its handlers |
//! | four fifths have | kills what is left of them |
//! | its stdin closes | kills them, and marks the lease as ended |

use std::{
    fs::File,
    io::{self, Read, Write},
    os::{fd::AsFd, unix::process::CommandExt},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::Duration,
};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::{
    connection::Connection,
    followers,
    request::{Request, json},
    server::Server,
    url::Url,
};
use crate::{
    model::{Result, Span, WorkerId},
    sys::{self, Lease, Presence, SideDir, StartLog, clock, signals},
};

/// The only argument of a watchdog. Its orders come on stdin, since they may hold a password.
const ARGUMENT: &str = "--watchdog";
const LAPSED: u8 = b'L';
const RENEWED: u8 = b'R';
/// The longest that it goes without looking at the clock, which is how late it notices a suspension.
const GLANCE: Duration = Duration::from_millis(200);

#[derive(Serialize, Deserialize)]
pub struct Orders {
    pub login: Url,
    pub worker: WorkerId,
    pub side: String,
    pub length: Span,
    /// When the worker sent the first beat itself, by [`clock::since_boot`].
    pub first_beat: Duration,
}

impl Orders {
    pub fn beat(&self) -> Request {
        request!(query!("leases/beat"), self.worker, self.length.0)
    }
}

/// The worker's end. Dropping it has the watchdog finish.
pub struct Watchdog(Child);

impl Watchdog {
    pub fn start(orders: &Orders, lease: Arc<Lease>) -> io::Result<Self> {
        // The file that this process came from may have been replaced by a newer qlane.
        let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
        let mut command = Command::new(program);
        command.arg0("qlane").arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let (Some(stdin), Some(stdout)) = (&mut child.stdin, child.stdout.take()) else {
            return Err(io::Error::other("its pipes are missing"));
        };
        writeln!(stdin, "{}", json(orders))?;
        let mut words = io::BufReader::new(stdout).bytes().map_while(io::Result::ok);
        if words.next() != Some(RENEWED) {
            return Err(io::Error::other("it ended at once"));
        }
        thread::Builder::new().name("lease".to_owned()).spawn(move || {
            for word in words {
                if word == RENEWED { lease.renew() } else { lease.lapse() }
            }
            lease.lapse();
        })?;
        Ok(Self(child))
    }

    pub fn has_died(&mut self) -> bool {
        self.0.try_wait().is_ok_and(|status| status.is_some())
    }
}

pub fn is_watchdog() -> bool {
    std::env::args_os().skip(1).eq([ARGUMENT])
}

pub fn run_watchdog() -> Result<()> {
    signals::ignore_stop_requests();
    rustix::process::setsid().context("cannot start a session")?;
    let mut line = String::new();
    io::stdin().read_line(&mut line).context("cannot read the orders")?;
    let orders: Orders = serde_json::from_str(&line).context("the orders are not usable")?;
    let side = SideDir::private(&orders.side).context("cannot find the worker's files")?;
    let record = Presence::open(&side, orders.worker).context("cannot open the worker's file")?;
    // systemd-tmpfiles leaves a directory alone while it is locked.
    let _in_use = File::open(side.path()).inspect(|dir| drop(dir.try_lock_shared()));
    let server = Server::new(orders.login.clone())?;
    let mut connection = Connection::new(&server)?;
    connection.timeout = Some(orders.length.duration() / 5);

    let last_beat = Mutex::new(orders.first_beat);
    let (report_end, end) = mpsc::channel();
    thread::scope(|scope| {
        let (orders, last_beat) = (&orders, &last_beat);
        let beating = move || beat(connection, orders, last_beat, &end);
        thread::Builder::new().spawn_scoped(scope, beating).context("cannot start a thread")?;
        let (stop_copying, stop) = mpsc::channel();
        let (server, side) = (&server, &side);
        let copying = move || followers::copy(server, side, orders.worker, &stop);
        thread::Builder::new().spawn_scoped(scope, copying).context("cannot start a thread")?;
        say(RENEWED);
        watch(orders, &record, last_beat);
        drop(stop_copying);
        // A handler that cannot be killed keeps the lease alive, and with it its messages.
        while !Presence::end_orphans_in(&record) {
            thread::sleep(GLANCE);
        }
        let _ = report_end.send(json(&StartLog::read(side, orders.worker)));
        anyhow::Ok(())
    })?;
    Presence::forget(&side, orders.worker);
    Ok(())
}

/// A worker that has died no longer reads this.
fn say(word: u8) {
    let _ = io::stdout().write_all(&[word]).and_then(|()| io::stdout().flush());
}

/// Returns when the worker has gone.
fn watch(orders: &Orders, record: &File, last_beat: &Mutex<Duration>) {
    let length = orders.length.duration();
    let (lapse_after, kill_after) = (length * 3 / 4, length * 4 / 5);
    let mut has_lapsed = false;
    // A lapse ends only once nothing from before it runs, however soon the server is back.
    let mut is_clear = true;
    let mut lapsed_at = Duration::ZERO;
    loop {
        let now = clock::since_boot();
        let silence = now.saturating_sub(*last_beat.lock().unwrap_or_else(PoisonError::into_inner));
        if !has_lapsed && silence >= lapse_after {
            (has_lapsed, is_clear, lapsed_at) = (true, false, now);
            say(LAPSED);
        }
        // The worker gets a moment to hear of it, or it would take the kill for its handlers' failure.
        let kill_at = lapsed_at + (kill_after - lapse_after);
        if has_lapsed && now >= kill_at {
            is_clear = Presence::end_orphans_in(record);
        }
        if has_lapsed && is_clear && silence < lapse_after {
            has_lapsed = false;
            say(RENEWED);
        }
        let next_step = if has_lapsed { kill_at.checked_sub(now) } else { lapse_after.checked_sub(silence) };
        let [is_closed] = sys::wait_for([Some(io::stdin().as_fd())], None, next_step.unwrap_or(GLANCE).min(GLANCE));
        if is_closed {
            return;
        }
    }
}

/// Beats until `end` brings what the worker had started, and then tries for one lease to pass that on.
fn beat(mut connection: Connection, orders: &Orders, last_beat: &Mutex<Duration>, end: &mpsc::Receiver<String>) {
    let interval = orders.length.duration() / 5;
    let retry_after = (interval / 4).min(Duration::from_secs(1));
    let mut pause = interval;
    let starts = loop {
        match end.recv_timeout(pause) {
            Ok(starts) => break starts,
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
        let sent = clock::since_boot();
        pause = retry_after;
        if connection.run_alone(|| orders.beat()).is_ok() {
            *last_beat.lock().unwrap_or_else(PoisonError::into_inner) = sent;
            pause = interval;
        }
    };
    let give_up_at = clock::since_boot() + orders.length.duration();
    let mark =
        || request!("UPDATE leases SET ended = true, starts = $2 WHERE worker = $1", orders.worker, starts.as_str());
    while connection.run_alone(mark).is_err_and(|error| error.kind == crate::model::ErrorKind::Unreachable)
        && clock::since_boot() < give_up_at
    {
        thread::sleep(retry_after);
    }
}

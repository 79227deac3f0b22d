//! Tells systemd that a worker is ready, what it is doing, and that its loop is still running.
//!
//! Messages go through a socket of our own. `sd_notify::notify` cannot reach an abstract socket, blocks on a full one,
//! and opens a new one each time, so the watchdog would kill a worker that is waiting for descriptors.

use std::{
    fmt::Display,
    os::unix::{
        ffi::OsStrExt,
        net::{SocketAddr, UnixDatagram},
    },
    time::{Duration, Instant},
};

use sd_notify::NotifyState;

/// A shorter watchdog period counts as this, so that pinging cannot keep the loop spinning.
const MIN_WATCHDOG_PERIOD: Duration = Duration::from_millis(20);
/// Leaves nearly all of a long period for a wait on a silent server.
const MAX_PING_INTERVAL: Duration = Duration::from_secs(5);

/// Does nothing unless systemd has named a socket.
pub struct Notifier {
    socket: Option<(UnixDatagram, SocketAddr)>,
    /// At most half the watchdog's period.
    ping_interval: Option<Duration>,
    last_ping: Instant,
    status: String,
}

fn address(name: &[u8]) -> Option<SocketAddr> {
    #[cfg(target_os = "linux")]
    if let Some(name) = name.strip_prefix(b"@") {
        return <SocketAddr as std::os::linux::net::SocketAddrExt>::from_abstract_name(name).ok();
    }
    SocketAddr::from_pathname(std::ffi::OsStr::from_bytes(name)).ok()
}

fn open_socket() -> Option<(UnixDatagram, SocketAddr)> {
    let address = address(std::env::var_os("NOTIFY_SOCKET")?.as_bytes())?;
    let socket = UnixDatagram::unbound().ok()?;
    socket.set_nonblocking(true).ok()?;
    Some((socket, address))
}

impl Notifier {
    pub fn from_environment() -> Self {
        let ping_interval = sd_notify::watchdog_enabled().map(|period| period.max(MIN_WATCHDOG_PERIOD) / 2);
        let ping_interval = ping_interval.map(|half| half.min(MAX_PING_INTERVAL));
        Self { socket: open_socket(), ping_interval, last_ping: Instant::now(), status: String::new() }
    }

    pub fn send(&self, state: impl Display) {
        if let Some((socket, address)) = &self.socket {
            // Nothing can be done about a supervisor that is not listening.
            let _ = socket.send_to_addr(state.to_string().as_bytes(), address);
        }
    }

    pub fn set_status(&mut self, status: String) {
        if status != self.status {
            self.send(NotifyState::Status(&status));
            self.status = status;
        }
    }

    /// Pings the watchdog if that is due, and returns when the next ping is.
    pub fn ping_watchdog(&mut self, now: Instant) -> Option<Instant> {
        let interval = self.ping_interval?;
        if now >= self.last_ping + interval {
            self.send(NotifyState::Watchdog);
            self.last_ping = now;
        }
        Some(self.last_ping + interval)
    }
}

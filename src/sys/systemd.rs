//! Tells systemd that a worker is ready, what it is doing, and that its loop is still turning.

use std::{
    os::unix::{
        ffi::OsStrExt,
        net::{SocketAddr, UnixDatagram},
    },
    time::{Duration, Instant},
};

/// Does nothing unless systemd has named a socket.
pub struct Notifier {
    socket: Option<(UnixDatagram, SocketAddr)>,
    /// Half the watchdog's period.
    feed_every: Option<Duration>,
    fed: Instant,
    status: String,
}

fn address(name: &[u8]) -> Option<SocketAddr> {
    #[cfg(target_os = "linux")]
    if let Some(name) = name.strip_prefix(b"@") {
        return <SocketAddr as std::os::linux::net::SocketAddrExt>::from_abstract_name(name).ok();
    }
    SocketAddr::from_pathname(std::ffi::OsStr::from_bytes(name)).ok()
}

impl Notifier {
    pub fn from_environment() -> Self {
        let number = |name| std::env::var(name).ok()?.parse::<u64>().ok();
        let connect = || {
            let address = address(std::env::var_os("NOTIFY_SOCKET")?.as_bytes())?;
            Some((UnixDatagram::unbound().ok().filter(|socket| socket.set_nonblocking(true).is_ok())?, address))
        };
        let is_for_me = number("WATCHDOG_PID").is_none_or(|pid| pid == u64::from(std::process::id()));
        let feed_every =
            number("WATCHDOG_USEC").filter(|_| is_for_me).map(|period| Duration::from_micros(period.max(20_000) / 2));
        Self { socket: connect(), feed_every, fed: Instant::now(), status: String::new() }
    }

    pub fn send(&self, state: &str) {
        // Nothing can be done about a supervisor that is not listening.
        let _ = self.socket.as_ref().map(|(socket, address)| socket.send_to_addr(state.as_bytes(), address));
    }

    pub fn set_status(&mut self, status: String) {
        if status != self.status {
            self.send(&format!("STATUS={status}"));
            self.status = status;
        }
    }

    /// Returns when it must be called again.
    pub fn feed_watchdog(&mut self, now: Instant) -> Option<Instant> {
        let every = self.feed_every?;
        if now >= self.fed + every {
            self.send("WATCHDOG=1");
            self.fed = now;
        }
        Some(self.fed + every)
    }
}

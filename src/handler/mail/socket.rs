//! A TCP connection with one deadline for its host lookup, its handshake and every read and write.

use std::{
    io::{self, Read, Write},
    net::{IpAddr, SocketAddr, TcpStream, ToSocketAddrs},
    sync::mpsc,
    time::{Duration, Instant},
};

use crate::sys::Shortage;

#[derive(Clone, Copy)]
struct Deadline {
    start: Instant,
    limit: Duration,
}

impl Deadline {
    fn left(self) -> io::Result<Duration> {
        let left = self.limit.saturating_sub(self.start.elapsed());
        if left.is_zero() { Err(io::ErrorKind::TimedOut.into()) } else { Ok(left) }
    }
}

pub struct Socket {
    stream: TcpStream,
    deadline: Deadline,
}

impl Socket {
    pub fn connect(host: &str, port: u16, limit: Duration) -> io::Result<Self> {
        let deadline = Deadline { start: Instant::now(), limit };
        let addresses = look_up(host.to_owned(), port, limit)?;
        let mut failure = io::Error::other("the host has no address");
        for (address, untried) in addresses.iter().zip((1..=addresses.len() as u32).rev()) {
            // A silent address must leave time for the others.
            match TcpStream::connect_timeout(address, deadline.left()? / untried) {
                Ok(stream) => {
                    stream.set_nodelay(true)?;
                    return Ok(Self { stream, deadline });
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    pub fn local_address(&self) -> io::Result<IpAddr> {
        Ok(self.stream.local_addr()?.ip())
    }
}

/// The system's resolver takes no time limit, so it runs on a thread that can be left behind.
fn look_up(host: String, port: u16, limit: Duration) -> io::Result<Vec<SocketAddr>> {
    let (sender, receiver) = mpsc::channel();
    let resolve = move || drop(sender.send((host, port).to_socket_addrs().map(Vec::from_iter)));
    if let Err(error) = std::thread::Builder::new().spawn(resolve) {
        return Err(Shortage::behind_spawn(&error).map_or(error, io::Error::other));
    }
    receiver.recv_timeout(limit).unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()))
}

/// Unix reports a socket's timeout as "would block", which rustls takes for a reason to try again.
fn name_timeout(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::WouldBlock { io::ErrorKind::TimedOut.into() } else { error }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(Some(self.deadline.left()?))?;
        self.stream.read(buffer).map_err(name_timeout)
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(Some(self.deadline.left()?))?;
        self.stream.write(bytes).map_err(name_timeout)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

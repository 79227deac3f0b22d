//! Opens connections for ureq, and notes what became of each request on them, which ureq's errors do not tell.
//!
//! From the top, a connection is `Observed`, then TLS if the URL asks for it, then `Socket`.

use std::{
    io::{ErrorKind, Write},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use rustls::ClientConfig;
use ureq::{
    Error,
    unversioned::transport::{
        Buffers, ConnectProxyConnector, ConnectionDetails, Connector, NextTimeout, SocksConnector, TcpConnector,
        Transport, TransportAdapter, time::Duration,
    },
};

use super::{proxy::Forwarding, tls::Tls};

/// What has happened since the current request began.
#[derive(Debug, Default)]
pub struct Exchange(Mutex<Progress>);

#[derive(Debug, Default)]
struct Progress {
    /// It did not go over a kept connection.
    dialed: bool,
    /// Some of the request has been written.
    sending: bool,
    /// The server hung up while the request was being written.
    cut_short: bool,
    /// Some of a response has been read.
    answered: bool,
}

impl Exchange {
    pub fn begin(&self) {
        *self.progress() = Progress::default();
    }

    pub fn is_unanswered_on_kept_connection(&self) -> bool {
        let progress = self.progress();
        !progress.dialed && !progress.answered
    }

    pub fn was_cut_short(&self) -> bool {
        self.progress().cut_short
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn is_hang_up(error: &Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    let Error::Io(error) = error else { return false };
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

#[derive(Clone, Debug)]
pub struct Dialer {
    /// Absent when neither the URL nor the proxy uses TLS.
    tls: Option<Arc<ClientConfig>>,
    exchange: Arc<Exchange>,
}

impl Dialer {
    pub fn new(tls: Option<Arc<ClientConfig>>, exchange: Arc<Exchange>) -> Self {
        Self { tls, exchange }
    }

    /// A stream to the host of `details.uri`, through a SOCKS proxy or a CONNECT tunnel if there is a proxy.
    fn open(&self, details: &ConnectionDetails) -> Result<Box<dyn Transport>, Error> {
        let started = Instant::now();
        let connector =
            ().chain(SocksConnector::default()).chain(ConnectProxyConnector::default()).chain(TcpConnector::default());
        let stream = Box::new(connector.connect(details, None)?.ok_or(Error::ConnectionFailed)?);
        let socket = Box::new(Socket { stream, exchange: Arc::clone(&self.exchange) });
        if !details.needs_tls() {
            return Ok(socket);
        }
        let config = self.tls.clone().ok_or(Error::TlsRequired)?;
        Ok(Box::new(Tls::handshake(config, details, socket, less_elapsed(details.timeout, started))?))
    }
}

impl Connector for Dialer {
    type Out = Observed;

    fn connect(&self, details: &ConnectionDetails, _: Option<()>) -> Result<Option<Observed>, Error> {
        self.exchange.progress().dialed = true;
        let dialer = self.clone();
        let mut hop = ConnectionDetails {
            addrs: details.addrs.clone(),
            current_time: Arc::clone(&details.current_time),
            register_shutdown: Arc::clone(&details.register_shutdown),
            // A tunnel reaches its proxy through this. What passes there is no answer, so it is not `Observed`.
            run_connector: Arc::new(move |details| dialer.open(details)),
            ..*details
        };
        let forwarding = details.config.proxy().and_then(|proxy| Forwarding::new(proxy, details.uri));
        let direct = ureq::Agent::config_builder().proxy(None).build();
        if let Some(forwarding) = &forwarding {
            let started = Instant::now();
            hop.uri = &forwarding.proxy;
            hop.config = &direct;
            hop.addrs = details.resolver.resolve(hop.uri, hop.config, details.timeout)?;
            hop.timeout = less_elapsed(details.timeout, started);
        }
        let stream = TransportAdapter::new(self.open(&hop)?, Arc::clone(&details.current_time));
        Ok(Some(Observed { stream, forwarding, exchange: Arc::clone(&self.exchange) }))
    }
}

fn less_elapsed(timeout: NextTimeout, since: Instant) -> NextTimeout {
    NextTimeout { after: Duration::Exact(timeout.after.saturating_sub(since.elapsed())), ..timeout }
}

/// Carries requests and responses as plain text, and records their progress.
pub struct Observed {
    stream: TransportAdapter,
    forwarding: Option<Forwarding>,
    exchange: Arc<Exchange>,
}

impl Transport for Observed {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.stream.get_mut().buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        let starts_request = !self.exchange.progress().sending;
        self.exchange.progress().sending = true;
        match &self.forwarding {
            Some(forwarding) if starts_request => {
                let head = forwarding.rewrite(&self.stream.get_mut().buffers().output()[..amount]);
                self.stream.set_timeout(timeout);
                Ok(self.stream.write_all(&head)?)
            }
            _ => self.stream.get_mut().transmit_output(amount, timeout),
        }
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        let received = self.stream.get_mut().await_input(timeout)?;
        self.exchange.progress().answered |= received;
        Ok(received)
    }

    fn is_open(&mut self) -> bool {
        self.stream.get_mut().is_open()
    }

    fn is_tls(&self) -> bool {
        self.stream.get_ref().is_tls()
    }
}

impl std::fmt::Debug for Observed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.stream.get_ref().fmt(f)
    }
}

/// Drops what is written after a hang-up, so that ureq goes on to read. A server that refuses a large payload answers
/// and closes without waiting for the rest, and its answer is then still in the socket.
#[derive(Debug)]
struct Socket {
    stream: Box<dyn Transport>,
    exchange: Arc<Exchange>,
}

impl Transport for Socket {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.stream.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        match self.stream.transmit_output(amount, timeout) {
            Err(error) if is_hang_up(&error) => {
                self.exchange.progress().cut_short = true;
                Ok(())
            }
            written => written,
        }
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        self.stream.await_input(timeout)
    }

    fn is_open(&mut self) -> bool {
        self.stream.is_open()
    }
}

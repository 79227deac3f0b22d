//! Connections for the HTTP and mail handlers, each of which runs its client on its own thread.

use std::{
    io,
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    sync::Arc,
    time::Duration,
};

use rustls::{ClientConfig, pki_types::ServerName};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    runtime::{Builder, Runtime},
    sync::oneshot,
    time::timeout,
};
use tokio_rustls::TlsConnector;

use super::Shortage;

/// TCP, under any number of tunnels and layers of TLS.
pub trait Stream: AsyncRead + AsyncWrite + Send + Sync + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Sync + Unpin> Stream for S {}

/// Starts no thread: its tasks run only while its owner is in `block_on`.
pub fn runtime() -> io::Result<Runtime> {
    Builder::new_current_thread().enable_all().build()
}

/// The addresses share `limit`, so that a silent one leaves time for the others.
pub async fn connect(host: &str, port: u16, limit: Duration) -> io::Result<TcpStream> {
    let addresses = look_up(host, port).await?;
    let mut failure = io::Error::other("the host has no address");
    for address in &addresses {
        match timeout(limit / addresses.len() as u32, TcpStream::connect(address)).await {
            Ok(Ok(stream)) => return stream.set_nodelay(true).map(|()| stream),
            Ok(Err(error)) => failure = error,
            Err(elapsed) => failure = elapsed.into(),
        }
    }
    Err(failure)
}

/// tokio's own lookup panics if it gets no thread, and one that hangs keeps the runtime from being dropped.
pub async fn look_up(host: &str, port: u16) -> io::Result<Vec<SocketAddr>> {
    if let Ok(address) = host.parse::<IpAddr>() {
        return Ok(vec![(address, port).into()]);
    }
    let (host, short_before) = (host.to_owned(), Shortage::probe());
    let (sender, receiver) = oneshot::channel();
    let resolve = move || drop(sender.send((host, port).to_socket_addrs().map(Vec::from_iter)));
    if let Err(error) = std::thread::Builder::new().spawn(resolve) {
        return Err(Shortage::behind_spawn(&error).map_or(error, io::Error::other));
    }
    let found = receiver.await.map_err(io::Error::other)?;
    found.map_err(|error| short_before.or_else(Shortage::probe).map_or(error, io::Error::other))
}

pub async fn encrypt(
    config: &Arc<ClientConfig>,
    host: &str,
    stream: impl Stream + 'static,
) -> io::Result<Box<dyn Stream>> {
    let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
    Ok(Box::new(TlsConnector::from(Arc::clone(config)).connect(name, stream).await?))
}

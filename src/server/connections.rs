//! Accepts connections, and runs HTTP/1.1 on each within the limits on headers and on time.

use std::{convert::Infallible, io, sync::Arc, time::Duration};

use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::{AsyncWriteExt, copy, sink},
    net::{TcpSocket, TcpStream},
    sync::watch,
    task::JoinSet,
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;

use super::{
    guests::{Guest, Guests},
    routes::Routes,
    tls::Certificate,
};
use crate::sys::net::Stream;

const MAX_HEADER_BYTES: usize = 32 << 10;
/// For a TLS handshake, and for the headers of a request. It also ends a connection that is idle.
const HEADER_TIME: Duration = Duration::from_secs(10);
/// A client that is still sending would get a reset in place of its answer, so the rest is read and dropped.
const LINGER: Duration = Duration::from_secs(2);
/// How long requests that have begun may take once the server is stopping.
const GRACE: Duration = Duration::from_secs(20);
const BACKLOG: u32 = 4096;

pub async fn serve(
    listener: std::net::TcpListener,
    mut certificate: Option<Certificate>,
    routes: Arc<Routes>,
    mut stopping: watch::Receiver<bool>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    // Listening again lengthens the backlog, which the standard library keeps short.
    let listener = TcpSocket::from_std_stream(std::os::fd::OwnedFd::from(listener).into()).listen(BACKLOG)?;
    let (guests, mut connections) = (Guests::new(), JoinSet::new());
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            Some(_) = connections.join_next() => continue,
            _ = stopping.changed() => break,
        };
        let Ok((socket, _)) = accepted else {
            // The system may be out of descriptors or memory for a while.
            sleep(Duration::from_millis(10)).await;
            continue;
        };
        let Some(guest) = guests.admit() else { continue };
        let acceptor = certificate.as_mut().map(Certificate::acceptor);
        let (routes, stopping) = (Arc::clone(&routes), stopping.clone());
        connections.spawn(async move {
            tokio::select! {
                _ = converse(socket, acceptor, &guest, &routes, stopping) => {}
                () = guest.dismissed() => {}
            }
        });
        // A connection that was dismissed closes before the next is accepted.
        tokio::task::yield_now().await;
    }
    drop(listener);
    let _ = timeout(GRACE, connections.join_all()).await;
    Ok(())
}

async fn converse(
    socket: TcpStream,
    acceptor: Option<TlsAcceptor>,
    guest: &Guest,
    routes: &Routes,
    mut stopping: watch::Receiver<bool>,
) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let mut stream: Box<dyn Stream> = match acceptor {
        Some(acceptor) => Box::new(timeout(HEADER_TIME, acceptor.accept(socket)).await??),
        None => Box::new(socket),
    };
    {
        let service = service_fn(|request| async { Ok::<_, Infallible>(routes.answer(request, guest).await) });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(MAX_HEADER_BYTES).half_close(true);
        let mut connection = std::pin::pin!(http.serve_connection(TokioIo::new(&mut stream), service));
        tokio::select! {
            _ = connection.as_mut() => {}
            _ = stopping.changed() => {
                connection.as_mut().graceful_shutdown();
                return connection.await.map_err(io::Error::other);
            }
        }
    }
    let linger = async {
        stream.shutdown().await?;
        copy(&mut stream, &mut sink()).await.map(drop)
    };
    timeout(LINGER, linger).await?
}

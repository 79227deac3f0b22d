//! One connection, and what became of the latest request on it, which neither hyper nor reqwest tells.

use std::{
    io::{self, ErrorKind},
    pin::Pin,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll, Waker, ready},
};

use http::{Request, Response};
use http_body_util::Full;
use hyper::{
    body::{Bytes, Incoming},
    client::conn::http1,
};
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use crate::sys::net::Stream;

/// A response with more is a failure, though the server may have acted. hyper allows 100.
const MAX_HEADERS: usize = 128;

pub struct Connection {
    sender: http1::SendRequest<Full<Bytes>>,
    progress: SharedProgress,
}

#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// Some of the request has been written.
    started: bool,
    /// The server hung up while the request was being written.
    pub cut_short: bool,
    /// Some of a response has been read.
    pub answered: bool,
}

#[derive(Clone, Default)]
struct SharedProgress(Arc<Mutex<Progress>>);

impl SharedProgress {
    fn lock(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Connection {
    pub async fn over(stream: Box<dyn Stream>) -> hyper::Result<Self> {
        let progress = SharedProgress::default();
        let observed = Observed { stream, progress: progress.clone(), is_writing: true, reader: None };
        let (sender, driver) = http1::Builder::new().max_headers(MAX_HEADERS).handshake(TokioIo::new(observed)).await?;
        tokio::spawn(driver);
        Ok(Self { sender, progress })
    }

    pub async fn is_open(&mut self) -> bool {
        // The runtime has stood still since the last response, and has yet to see what came meanwhile.
        tokio::task::yield_now().await;
        self.sender.ready().await.is_ok()
    }

    pub async fn send(&mut self, request: Request<Bytes>) -> hyper::Result<Response<Incoming>> {
        *self.progress.lock() = Progress::default();
        self.sender.send_request(request.map(Full::new)).await
    }

    pub fn progress(&self) -> Progress {
        *self.progress.lock()
    }
}

/// Records progress, and reads nothing until the request is written, so that a response comes with the knowledge of
/// whether the server got all of it.
struct Observed {
    stream: Box<dyn Stream>,
    progress: SharedProgress,
    is_writing: bool,
    /// Waits for the writing to end.
    reader: Option<Waker>,
}

impl Observed {
    /// Drops what is written after a hang-up, so that hyper goes on to read. A server that refuses a large payload
    /// answers and closes without waiting for the rest, and its answer is then still in the socket.
    fn forgive_hang_up(&self, error: io::Error) -> io::Result<()> {
        if !matches!(error.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) {
            return Err(error);
        }
        self.progress.lock().cut_short = true;
        Ok(())
    }
}

impl AsyncRead for Observed {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        if self.is_writing {
            self.reader = Some(cx.waker().clone());
            return Poll::Pending;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(cx, buffer))?;
        let mut progress = self.progress.lock();
        progress.answered |= progress.started && buffer.filled().len() > before;
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Observed {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.is_writing = true;
        self.progress.lock().started = true;
        let written = ready!(Pin::new(&mut self.stream).poll_write(cx, bytes));
        Poll::Ready(written.or_else(|error| self.forgive_hang_up(error).map(|()| bytes.len())))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        // hyper also flushes between requests, and after the response.
        if !self.is_writing {
            return Poll::Ready(Ok(()));
        }
        let flushed = ready!(Pin::new(&mut self.stream).poll_flush(cx));
        self.is_writing = false;
        if let Some(reader) = self.reader.take() {
            reader.wake();
        }
        Poll::Ready(flushed.or_else(|error| self.forgive_hang_up(error)))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

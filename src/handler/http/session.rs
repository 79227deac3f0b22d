//! One thread's requests to one server, over a connection that is kept alive.

use std::{cell::Cell, time::Duration};

use http::{Request, Response, StatusCode, Uri};
use http_body_util::BodyExt;
use hyper::body::{Bytes, Incoming};
use tokio::{
    runtime::Runtime,
    time::{Instant, timeout_at},
};

use super::{connection::Connection, route::Route};
use crate::{
    model::{Error, ErrorKind, Result, Settings, Span},
    sys::{Shortage, net},
};

pub struct Session {
    runtime: Runtime,
    route: Route,
    kept: Option<Connection>,
    is_connecting: Cell<bool>,
}

/// As much of a response's body as came in time, and may be kept.
pub struct Body {
    pub bytes: Vec<u8>,
    pub is_whole: bool,
}

impl Session {
    pub fn new(settings: &Settings, url: &Uri) -> Result<Self> {
        let runtime = net::runtime().map_err(|error| Error::caused_by(ErrorKind::System, error))?;
        Ok(Self { runtime, route: Route::new(settings, url)?, kept: None, is_connecting: Cell::new(false) })
    }

    /// The error is `Unreachable` if it says nothing about the request.
    pub fn send(&mut self, mut request: Request<Bytes>, limit: Span, max_body: usize) -> Result<Response<Body>> {
        self.route.address(&mut request).map_err(|error| self.failure(ErrorKind::System, error))?;
        let (deadline, kept) = (Instant::now() + limit.duration(), self.kept.take());
        let sent =
            self.runtime.block_on(async { timeout_at(deadline, self.exchange(kept, request, limit.duration())).await });
        let (connection, response) = match sent {
            Ok(exchanged) => exchanged.map_err(|error| self.describe(&error))?,
            Err(_) => {
                let server = &self.route;
                let kind = if self.is_connecting.take() { ErrorKind::Unreachable } else { ErrorKind::System };
                return Err(Error::new(
                    kind,
                    format!("the time limit of {limit} passed without a response from {server}"),
                ));
            }
        };
        if response.status().is_success() && connection.progress().cut_short {
            return Err(self.failure(ErrorKind::System, "it hung up before it had the whole payload"));
        }
        // The proxy's refusal says nothing about the message, so it must not reject it as a server's 4xx does.
        if response.status() == StatusCode::PROXY_AUTHENTICATION_REQUIRED && self.route.proxy.is_some() {
            return Err(self
                .failure(ErrorKind::Unreachable, "HTTP 407")
                .hint("put USER:PASSWORD@ in the proxy's URL, and restart the worker"));
        }
        self.kept = Some(connection);
        Ok(response.map(|body| self.runtime.block_on(read(body, max_body, deadline))))
    }

    async fn exchange(
        &self,
        kept: Option<Connection>,
        request: Request<Bytes>,
        limit: Duration,
    ) -> anyhow::Result<(Connection, Response<Incoming>)> {
        if let Some(mut kept) = kept
            && kept.is_open().await
        {
            let sent = kept.send(request.clone()).await;
            // Otherwise the server closed an idle connection just as the request set out on it.
            if sent.is_ok() || kept.progress().answered {
                return Ok((kept, sent?));
            }
        }
        self.is_connecting.set(true);
        let mut fresh = Connection::over(self.route.open(limit).await?).await?;
        self.is_connecting.set(false);
        let response = fresh.send(request).await?;
        Ok((fresh, response))
    }

    fn describe(&self, error: &anyhow::Error) -> Error {
        if let Some(shortage) = Shortage::behind(error.as_ref()) {
            return Error::caused_by(ErrorKind::System, shortage);
        }
        let text = format!("{error:#}");
        if text.contains("UnknownIssuer") || text.contains("CaUsedAsEndEntity") {
            self.failure(ErrorKind::Unreachable, &text)
                .hint("trust the server's certificate, or its authority, with --ca-file")
        } else {
            self.failure(ErrorKind::Unreachable, &text)
        }
    }

    fn failure(&self, kind: ErrorKind, reason: impl std::fmt::Display) -> Error {
        Error::new(kind, format!("the request to {} failed: {reason}", self.route))
    }
}

/// The status alone decides the verdict, so a body that breaks off is no error.
async fn read(mut body: Incoming, max: usize, deadline: Instant) -> Body {
    let mut bytes = Vec::new();
    while bytes.len() <= max {
        match timeout_at(deadline, body.frame()).await {
            Ok(Some(Ok(frame))) => bytes.extend_from_slice(&frame.into_data().unwrap_or_default()),
            Ok(None) => return Body { bytes, is_whole: true },
            Ok(Some(Err(_))) | Err(_) => break,
        }
    }
    bytes.truncate(max);
    Body { bytes, is_whole: false }
}

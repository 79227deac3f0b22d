//! One thread's way to one server: the proxy, the certificates and the connection that is kept alive.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ureq::{
    Agent, Body, Proxy, ProxyProtocol,
    http::{Request, Response, StatusCode, Uri},
};

use super::{
    connection::{Dialer, Exchange, is_hang_up},
    credentials, proxy,
    resolver::CachingResolver,
};
use crate::{
    model::{Error, ErrorKind, Result, Settings, Span},
    sys::{
        Shortage,
        trust::{self, Check},
    },
};

pub struct Session {
    agent: Agent,
    exchange: Arc<Exchange>,
    /// For errors. It leaves out the URL's path, where many webhooks have a secret.
    server: String,
}

impl Session {
    pub fn new(settings: &Settings, url: &Uri) -> Result<Self> {
        let proxy = proxy::for_url(url)?;
        let mut server = url.authority().map(ToString::to_string).unwrap_or_default();
        if let Some(proxy) = &proxy {
            server += &format!(" through the proxy {}:{}", proxy.host(), proxy.port());
        }
        let needs_tls =
            url.scheme_str() == Some("https") || proxy.as_ref().map(Proxy::protocol) == Some(ProxyProtocol::Https);
        let tls = if needs_tls { Some(tls_config(settings)?) } else { None };
        // A redirected POST would become a GET, and a login page would then count as a delivery.
        let config = Agent::config_builder()
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(concat!("qlane/", env!("CARGO_PKG_VERSION")))
            .proxy(proxy);
        let exchange = Arc::new(Exchange::default());
        let dialer = Dialer::new(tls, Arc::clone(&exchange));
        Ok(Self { agent: Agent::with_parts(config.build(), dialer, CachingResolver::default()), exchange, server })
    }

    pub fn send(&self, request: &Request<&[u8]>, limit: Span) -> Result<Response<Body>> {
        let started = Instant::now();
        let mut sent = self.send_once(request, limit.duration());
        // A server may close an idle connection just as a request sets out on it. The agent kept no other, so the
        // second try opens a new one.
        if sent.as_ref().is_err_and(is_hang_up) && self.exchange.is_unanswered_on_kept_connection() {
            sent = self.send_once(request, limit.duration().saturating_sub(started.elapsed()));
        }
        let response = sent.map_err(|error| self.describe(&error, limit))?;
        if response.status().is_success() && self.exchange.was_cut_short() {
            return Err(self.failure("it hung up before it had the whole payload"));
        }
        // The proxy's refusal says nothing about the message, so it must not reject it as a server's 4xx does.
        if response.status() == StatusCode::PROXY_AUTHENTICATION_REQUIRED && self.agent.config().proxy().is_some() {
            return Err(self.failure("HTTP 407").hint("put USER:PASSWORD@ in the proxy's URL, and restart the worker"));
        }
        Ok(response)
    }

    fn send_once(&self, request: &Request<&[u8]>, limit: Duration) -> Result<Response<Body>, ureq::Error> {
        self.exchange.begin();
        self.agent.run(self.agent.configure_request(request.clone()).timeout_global(Some(limit)).build())
    }

    fn describe(&self, error: &ureq::Error, limit: Span) -> Error {
        let text = match error {
            ureq::Error::Timeout(_) => {
                let server = &self.server;
                return Error::system(format!("the time limit of {limit} passed without a response from {server}"));
            }
            ureq::Error::Io(error) => match Shortage::behind(error) {
                Some(shortage) => return Error::caused_by(ErrorKind::System, shortage),
                None => error.to_string(),
            },
            other => other.to_string(),
        };
        if text.contains("UnknownIssuer") || text.contains("CaUsedAsEndEntity") {
            self.failure(&text).hint("trust the server's certificate, or its authority, with --ca-file")
        } else {
            self.failure(&text)
        }
    }

    fn failure(&self, reason: &str) -> Error {
        Error::system(format!("the request to {} failed: {reason}", self.server))
    }
}

/// Trusts `--ca-file` beside the system's authorities.
fn tls_config(settings: &Settings) -> Result<Arc<rustls::ClientConfig>> {
    let trusted = [credentials::certificates(settings)?, trust::system_roots()?].concat();
    Ok(Arc::new(trust::client(trusted, Check::Name)?.with_no_client_auth()))
}

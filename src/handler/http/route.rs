//! The way to a server: direct, or through the proxy that the environment names.

use std::{future, net::SocketAddr, sync::Arc, time::Duration};

use anyhow::Context;
use http::{HeaderValue, Request, Uri, header};
use hyper_util::{
    client::{
        legacy::connect::proxy::{SocksV4, SocksV5, Tunnel},
        proxy::matcher::Intercept,
    },
    rt::TokioIo,
};
use rustls::ClientConfig;
use tower::ServiceExt;

use super::proxy;
use crate::{
    model::{Result, Settings},
    sys::{
        net::{self, Stream},
        trust,
    },
};

pub struct Route {
    url: Uri,
    pub proxy: Option<Intercept>,
    /// Absent when neither the URL nor the proxy uses TLS.
    tls: Option<Arc<ClientConfig>>,
}

impl Route {
    pub fn new(settings: &Settings, url: &Uri) -> Result<Self> {
        let proxy = proxy::for_url(url)?;
        let needs_tls = is_https(url) || proxy.as_ref().is_some_and(|proxy| is_https(proxy.uri()));
        let tls = needs_tls.then(|| trust::for_handler(settings.ca_file.as_deref())).transpose()?;
        Ok(Self { url: url.clone(), proxy, tls })
    }

    /// The proxy, if it takes requests whole. Most allow a tunnel only to port 443.
    fn forwarder(&self) -> Option<&Intercept> {
        let speaks_http = |proxy: &&Intercept| matches!(proxy.uri().scheme_str(), Some("http" | "https"));
        self.proxy.as_ref().filter(|proxy| speaks_http(proxy) && !is_https(&self.url))
    }

    /// Names the server in `Host`, and leaves it in the request line only for a proxy that forwards.
    pub fn address<B>(&self, request: &mut Request<B>) -> http::Result<()> {
        let usual_port = if is_https(&self.url) { ":443" } else { ":80" };
        let server = self.url.authority().map_or("", |server| server.as_str());
        let host = HeaderValue::from_str(server.strip_suffix(usual_port).unwrap_or(server))?;
        request.headers_mut().entry(header::HOST).or_insert(host);
        match self.forwarder() {
            Some(proxy) => {
                let login = proxy.basic_auth().map(|login| (header::PROXY_AUTHORIZATION, login.clone()));
                request.headers_mut().extend(login);
            }
            None => *request.uri_mut() = request.uri().path_and_query().cloned().map(Uri::from).unwrap_or_default(),
        }
        Ok(())
    }

    pub async fn open(&self, limit: Duration) -> anyhow::Result<Box<dyn Stream>> {
        let first = self.proxy.as_ref().map_or(&self.url, Intercept::uri);
        let socket = net::connect(proxy::host(first), port(first), limit).await?;
        let stream = self.secure(first, Box::new(socket)).await?;
        match &self.proxy {
            Some(proxy) if self.forwarder().is_none() => {
                self.secure(&self.url, tunnel(proxy, stream, &self.url).await?).await
            }
            _ => Ok(stream),
        }
    }

    async fn secure(&self, peer: &Uri, stream: Box<dyn Stream>) -> anyhow::Result<Box<dyn Stream>> {
        match &self.tls {
            Some(config) if is_https(peer) => Ok(net::encrypt(config, proxy::host(peer), stream).await?),
            _ => Ok(stream),
        }
    }
}

/// For errors. It leaves out the URL's path, where many webhooks have a secret.
impl std::fmt::Display for Route {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.url.authority().map_or("", |server| server.as_str()))?;
        let Some(proxy) = self.proxy.as_ref().map(Intercept::uri) else { return Ok(()) };
        write!(f, " through the proxy {}:{}", proxy.host().unwrap_or_default(), port(proxy))
    }
}

/// Asks the proxy at the other end of `stream` to join it to the URL's server.
async fn tunnel(proxy: &Intercept, stream: Box<dyn Stream>, url: &Uri) -> anyhow::Result<Box<dyn Stream>> {
    let mut stream = Some(TokioIo::new(stream));
    let opened = tower::service_fn(move |_| future::ready(stream.take().ok_or("the stream is in use")));
    let target = match proxy.uri().scheme_str() {
        Some("socks4") => resolved(url, SocketAddr::is_ipv4).await?,
        Some("socks5") => resolved(url, |_| true).await?,
        _ => url.clone(),
    };
    let joined = match proxy.uri().scheme_str() {
        Some("socks4" | "socks4a") => SocksV4::new(proxy.uri().clone(), opened).oneshot(target).await?,
        Some("socks5" | "socks5h") => {
            let mut socks = SocksV5::new(proxy.uri().clone(), opened);
            if let Some((user, password)) = proxy.raw_auth() {
                socks = socks.with_auth(user.to_owned(), password.to_owned());
            }
            socks.oneshot(target).await?
        }
        _ => {
            let mut tunnel = Tunnel::new(proxy.uri().clone(), opened);
            if let Some(login) = proxy.basic_auth() {
                tunnel = tunnel.with_auth(login.clone());
            }
            tunnel.oneshot(target).await.context("the proxy did not grant CONNECT")?
        }
    };
    Ok(joined.into_inner())
}

/// The server's address and port. The SOCKS client's own lookup would block, whatever the time limit.
async fn resolved(url: &Uri, is_usable: fn(&SocketAddr) -> bool) -> anyhow::Result<Uri> {
    let address = net::look_up(proxy::host(url), port(url)).await?.into_iter().find(is_usable);
    Ok(address.context("the host has no address that the proxy can use")?.to_string().parse()?)
}

fn is_https(url: &Uri) -> bool {
    url.scheme_str() == Some("https")
}

fn port(url: &Uri) -> u16 {
    url.port_u16().unwrap_or(match url.scheme_str() {
        Some("http") => 80,
        Some("https") => 443,
        _socks => 1080,
    })
}

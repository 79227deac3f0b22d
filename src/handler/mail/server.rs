//! The SMTP server that is configured: how to reach it, secure the connection and log in.

use std::{io, net::IpAddr, sync::Arc, time::Duration};

use futures_util::FutureExt;
use lettre::{
    Message,
    transport::smtp::{
        self,
        authentication::{Credentials, DEFAULT_MECHANISMS},
        client::AsyncSmtpConnection,
        commands::Starttls,
        extension::{ClientId, Extension},
        response::Response,
    },
};
use rustls::ClientConfig;
use tokio::{net::TcpStream, time::timeout};

use super::stream::Encrypted;
use crate::{
    model::{ConfigEntry, ConfigKey, Error, Result, SmtpTls, address},
    sys::{files, net, trust, user},
};

pub struct Server {
    host: String,
    port: u16,
    security: Security,
    helo: Option<String>,
    login: Option<Credentials>,
}

enum Security {
    None,
    Starttls(Arc<ClientConfig>),
    Tls(Arc<ClientConfig>),
}

pub enum Failure {
    Smtp(smtp::Error),
    /// The server lacks what this mail needs. The text names the next step.
    Unsupported(&'static str),
    Io(io::Error),
}

/// How far an attempt got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Connecting, greeting and logging in, none of which depends on the mail.
    Opening,
    Sending,
}

impl From<smtp::Error> for Failure {
    fn from(error: smtp::Error) -> Self {
        Self::Smtp(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Server {
    pub fn new(config: &[ConfigEntry], host: &str, ca_file: Option<&str>) -> Result<Self> {
        let tls = ConfigEntry::value(config, ConfigKey::SmtpTls).unwrap_or_default();
        let (usual_port, security) = match tls {
            SmtpTls::Starttls => (587, Security::Starttls(trust::for_handler(ca_file)?)),
            SmtpTls::Tls => (465, Security::Tls(trust::for_handler(ca_file)?)),
            SmtpTls::None => (25, Security::None),
        };
        Ok(Self {
            host: host.to_owned(),
            port: ConfigEntry::value(config, ConfigKey::SmtpPort).unwrap_or(usual_port),
            security,
            helo: ConfigEntry::value(config, ConfigKey::SmtpHelo).or_else(|| address::helo_name(&user::host())),
            login: login(config, tls)?,
        })
    }

    /// Makes one attempt, all of it within `limit`. lettre's blocking client could limit only each read and write.
    pub fn send(&self, mail: &Message, limit: Duration) -> Result<Response, (Stage, Failure)> {
        let mut stage = Stage::Opening;
        let attempt = async { timeout(limit, self.deliver(mail, limit, &mut stage)).await.map_err(io::Error::from)? };
        let sent = net::runtime().map_err(Failure::Io).and_then(|runtime| runtime.block_on(attempt));
        sent.map_err(|failure| (stage, failure))
    }

    async fn deliver(&self, mail: &Message, limit: Duration, stage: &mut Stage) -> Result<Response, Failure> {
        let mut connection = self.greet(net::connect(&self.host, self.port, limit).await?).await?;
        if let Some(login) = &self.login {
            if connection.server_info().get_auth_mechanism(DEFAULT_MECHANISMS).is_none() {
                return Err(Failure::Unsupported(
                    "it offers neither AUTH PLAIN nor LOGIN; check smtp.port, or unset smtp.user",
                ));
            }
            connection.auth(DEFAULT_MECHANISMS, login).await?;
        }
        *stage = Stage::Sending;
        let text = mail.formatted();
        // All else is encoded, so only the part of an address before its @ can be outside ASCII.
        if !text.is_ascii() && !connection.server_info().supports_feature(Extension::SmtpUtfEight) {
            return Err(Failure::Unsupported("it does not offer SMTPUTF8; use addresses with only ASCII before the @"));
        }
        let response = connection.send(mail.envelope(), &text).await?;
        // The goodbye is not awaited, since it cannot change what became of the mail.
        connection.quit().now_or_never();
        Ok(response)
    }

    async fn greet(&self, socket: TcpStream) -> Result<AsyncSmtpConnection, Failure> {
        // Strict servers refuse a bare host name. RFC 5321 asks for an address in its place.
        let helo = match (&self.helo, socket.local_addr()?.ip()) {
            (Some(name), _) => ClientId::Domain(name.clone()),
            (None, IpAddr::V4(address)) => ClientId::Ipv4(address),
            (None, IpAddr::V6(address)) => ClientId::Ipv6(address),
        };
        let (config, socket, greeting) = match &self.security {
            Security::None => return Ok(AsyncSmtpConnection::connect_with_transport(Box::new(socket), &helo).await?),
            Security::Tls(config) => (config, socket, ""),
            Security::Starttls(config) => (config, start_tls(socket, &helo).await?, "220 ready\r\n"),
        };
        let stream = net::encrypt(config, &self.host, socket).await?;
        let encrypted = Encrypted { stream, greeting: greeting.as_bytes() };
        Ok(AsyncSmtpConnection::connect_with_transport(Box::new(encrypted), &helo).await?)
    }
}

/// Returns the socket, ready for the handshake. Whatever was read ahead in the clear is dropped.
async fn start_tls(socket: TcpStream, helo: &ClientId) -> Result<TcpStream, Failure> {
    let socket = socket.into_std()?;
    // lettre never gives a stream back.
    let copy = TcpStream::from_std(socket.try_clone()?)?;
    let mut plain = AsyncSmtpConnection::connect_with_transport(Box::new(copy), helo).await?;
    if !plain.can_starttls() {
        return Err(Failure::Unsupported("it does not offer STARTTLS; check smtp.port and smtp.tls"));
    }
    plain.command(Starttls).await?;
    Ok(TcpStream::from_std(socket)?)
}

fn login(config: &[ConfigEntry], tls: SmtpTls) -> Result<Option<Credentials>> {
    let Some(user) = ConfigEntry::value(config, ConfigKey::SmtpUser) else { return Ok(None) };
    if tls == SmtpTls::None {
        return Err(
            Error::usage("no password is sent without TLS").hint("set smtp.tls to starttls, or unset smtp.user")
        );
    }
    let file: String = ConfigEntry::value(config, ConfigKey::SmtpPasswordFile)
        .ok_or_else(|| Error::usage("smtp.user has no password").hint("set smtp.password-file"))?;
    Ok(Some(Credentials::new(user, files::read_small_text("smtp.password-file", &file)?)))
}

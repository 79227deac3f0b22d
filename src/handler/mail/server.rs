//! The SMTP server that is configured: how to reach it, secure the connection and log in.

use std::{
    io::{self, Read, Write},
    net::IpAddr,
    sync::Arc,
    time::Duration,
};

use lettre::Message;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned, pki_types::ServerName};

use super::{
    session::{Failure, Reply, Session},
    socket::Socket,
};
use crate::{
    model::{ConfigEntry, ConfigKey, Error, Result, SmtpTls, address},
    sys::{files, user},
};

pub struct Server {
    host: String,
    port: u16,
    tls: SmtpTls,
    helo: Option<String>,
    login: Option<Login>,
}

struct Login {
    user: String,
    password: String,
}

impl Server {
    pub fn new(config: &[ConfigEntry], host: &str) -> Result<Self> {
        let tls = ConfigEntry::value(config, ConfigKey::SmtpTls).unwrap_or_default();
        let usual_port = match tls {
            SmtpTls::Starttls => 587,
            SmtpTls::Tls => 465,
            SmtpTls::None => 25,
        };
        Ok(Self {
            host: host.to_owned(),
            port: ConfigEntry::value(config, ConfigKey::SmtpPort).unwrap_or(usual_port),
            tls,
            helo: ConfigEntry::value(config, ConfigKey::SmtpHelo).or_else(|| address::helo_name(&user::host())),
            login: login(config, tls)?,
        })
    }

    /// Makes one attempt, all of it within `limit`.
    pub fn send(&self, mail: &Message, limit: Duration) -> Result<Reply, Failure> {
        let socket = Socket::connect(&self.host, self.port, limit)?;
        // Strict servers refuse a bare host name. RFC 5321 asks for an address in its place.
        let helo = match (&self.helo, socket.local_address()?) {
            (Some(name), _) => name.clone(),
            (None, IpAddr::V4(address)) => format!("[{address}]"),
            (None, IpAddr::V6(address)) => format!("[IPv6:{address}]"),
        };
        match self.tls {
            SmtpTls::None => self.deliver(greeted(socket)?, &helo, mail),
            SmtpTls::Tls => self.deliver(greeted(self.encrypt(socket)?)?, &helo, mail),
            SmtpTls::Starttls => {
                let mut plain = greeted(socket)?;
                plain.hello(&helo)?;
                self.deliver(Session::new(self.encrypt(plain.start_tls()?)?), &helo, mail)
            }
        }
    }

    fn deliver(&self, mut session: Session<impl Read + Write>, helo: &str, mail: &Message) -> Result<Reply, Failure> {
        session.hello(helo)?;
        if let Some(Login { user, password }) = &self.login {
            session.log_in(user, password)?;
        }
        let result = session.send(mail);
        if !matches!(result, Err(Failure::Io(_))) {
            session.quit();
        }
        result
    }

    fn encrypt(&self, socket: Socket) -> io::Result<StreamOwned<ClientConnection, Socket>> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        #[expect(deprecated, reason = "ring builds with a C compiler alone, and starts at once")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(io::Error::other)?
            .with_root_certificates(roots)
            .with_no_client_auth();
        let name = ServerName::try_from(self.host.clone()).map_err(io::Error::other)?;
        let connection = ClientConnection::new(Arc::new(config), name).map_err(io::Error::other)?;
        Ok(StreamOwned::new(connection, socket))
    }
}

fn greeted<S: Read + Write>(stream: S) -> Result<Session<S>, Failure> {
    let mut session = Session::new(stream);
    session.await_greeting()?;
    Ok(session)
}

fn login(config: &[ConfigEntry], tls: SmtpTls) -> Result<Option<Login>> {
    let Some(user) = ConfigEntry::value(config, ConfigKey::SmtpUser) else { return Ok(None) };
    if tls == SmtpTls::None {
        return Err(
            Error::usage("no password is sent without TLS").hint("set smtp.tls to starttls, or unset smtp.user")
        );
    }
    let file: String = ConfigEntry::value(config, ConfigKey::SmtpPasswordFile)
        .ok_or_else(|| Error::usage("smtp.user has no password").hint("set smtp.password-file"))?;
    Ok(Some(Login { user, password: files::read_small_text("smtp.password-file", &file)? }))
}

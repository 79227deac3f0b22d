//! Logs in at the first of a server's hosts that answers, and says why if that fails.
//!
//! The client can try several hosts too, but with one password for all, and with no limit on one that stays silent.

use std::{error::Error as _, io, net::IpAddr, time::Duration};

use rustls::CertificateError;
use tokio_postgres::{
    Client, Config, Socket,
    config::{LoadBalanceHosts, SslMode},
    error::{DbError, SqlState},
    tls::MakeTlsConnect,
};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{
    errors, password_file,
    server::{Host, Server, quote_name},
};
use crate::model::{Error, ErrorKind, Result};

type Stream = <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream;
type Connected = (Client, tokio_postgres::Connection<Socket, Stream>);

/// Why one attempt failed, which decides what is tried next.
enum Failure {
    /// Another host may do.
    Unreachable(Error),
    /// The same host may do with TLS, if this was without.
    Transport(Error),
    Final(Error),
}

/// Each address of each host gets `time_limit`.
pub async fn log_in(server: &Server, config: &Config, time_limit: Duration) -> Result<Connected> {
    let mut hosts: Vec<_> = server.hosts.iter().collect();
    if config.get_load_balance_hosts() == LoadBalanceHosts::Random {
        fastrand::shuffle(&mut hosts);
    }
    let mut failures = Vec::new();
    for host in hosts {
        let mut error = None;
        for address in tokio::time::timeout(time_limit, addresses_of(host)).await.unwrap_or_default() {
            let host = Host { address, ..host.clone() };
            error = match tokio::time::timeout(time_limit, at_host(server, &host, config.clone())).await {
                Ok(Ok(connected)) => return Ok(connected),
                Ok(Err(Failure::Transport(error) | Failure::Final(error))) => return Err(error),
                Ok(Err(Failure::Unreachable(error))) => Some(error),
                Err(_) => None,
            };
        }
        // Made only now, since with RUST_BACKTRACE set an error takes milliseconds to make.
        let error = error.unwrap_or_else(|| errors::unreachable(server, "it did not answer"));
        if server.hosts.len() == 1 {
            return Err(error);
        }
        failures.push(format!("{}:{}: {}", host.name, host.port, error.root_cause()));
    }
    Err(errors::unreachable(server, failures.join("; ")))
}

/// `None` leaves the name to the client, which also words the error if it cannot be looked up.
async fn addresses_of(host: &Host) -> Vec<Option<IpAddr>> {
    if host.address.is_none()
        && !host.is_socket()
        && let Ok(found) = tokio::net::lookup_host((host.name.as_str(), host.port)).await
    {
        return found.map(|address| Some(address.ip())).collect();
    }
    vec![host.address]
}

async fn at_host(server: &Server, host: &Host, mut config: Config) -> Result<Connected, Failure> {
    config.host(&host.name).port(host.port);
    if let Some(address) = host.address {
        config.hostaddr(address);
    }
    let password_hint = add_password(server, host, &mut config);
    let mut attempt = async |mode| {
        let connector = server.tls.connector(mode).map_err(Failure::Final)?;
        config.ssl_mode(mode).connect(connector).await.map_err(|error| explain(&error, server, &password_hint))
    };
    let (first, fallback) = if host.is_socket() { (SslMode::Disable, None) } else { server.tls.attempts() };
    match (attempt(first).await, fallback) {
        (Err(Failure::Transport(original)), Some(fallback)) => match attempt(fallback).await {
            Err(Failure::Transport(_)) => Err(Failure::Transport(original)),
            outcome => outcome,
        },
        (outcome, _) => outcome,
    }
}

/// Falls back on the password file. Returns what to do if the password turns out to be wrong or missing.
fn add_password(server: &Server, host: &Host, config: &mut Config) -> String {
    let place = server.password_place;
    if config.get_password().is_some() {
        return format!("check the role, and the password in {place} or else in PGPASSWORD");
    }
    let give_password = format!("give it in PGPASSWORD, in ~/.pgpass or in {place}");
    let Some(path) = &server.password_file else { return give_password };
    let port = host.port.to_string();
    match password_file::look_up(path, [host.name_for_password(), &port, server.database(), server.role()]) {
        Ok(Some(password)) => {
            config.password(password);
            format!("check the role, and its password in {}", path.display())
        }
        Ok(None) => give_password,
        Err(why) => format!("{} was ignored: {why}", path.display()),
    }
}

fn refused(server: &Server, cause: impl std::fmt::Display, hint: impl Into<String>) -> Error {
    Error::system(format!("cannot log in to {}: {cause}", server.url())).hint(hint)
}

fn explain(error: &tokio_postgres::Error, server: &Server, password_hint: &str) -> Failure {
    if let Some(refusal) = error.as_db_error() {
        return explain_refusal(refusal, server, password_hint);
    }
    let system = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    if let Some(tls) = system.and_then(io::Error::get_ref).and_then(|cause| cause.downcast_ref()) {
        return Failure::Transport(explain_tls(tls, server));
    }
    // The client tells its own errors apart only by their text.
    let cause = error.source().map(ToString::to_string).unwrap_or_default();
    match (error.to_string().as_str(), cause.as_str()) {
        (_, "password missing") => Failure::Final(refused(server, "the server asks for a password", password_hint)),
        (_, "server does not support TLS") => Failure::Transport(refused(
            server,
            "the server does not offer TLS",
            "set `ssl = on` there, or do without by sslmode=disable",
        )),
        (_, "database does not allow writes") => Failure::Unreachable(errors::read_only(server)),
        ("authentication error", _) => Failure::Final(refused(
            server,
            cause,
            "qlane logs in by password or certificate; channel_binding=require needs both TLS and SCRAM",
        )),
        ("error performing TLS handshake", _) if system.is_none() => {
            Failure::Final(refused(server, cause, "check the URL's ssl parameters"))
        }
        _ => Failure::Unreachable(errors::explain(error, server)),
    }
}

fn explain_refusal(refusal: &DbError, server: &Server, password_hint: &str) -> Failure {
    let said = refusal.message();
    // PgBouncer has one code for all that it refuses.
    let code = match *refusal.code() {
        SqlState::PROTOCOL_VIOLATION if said.contains("authentication failed") => SqlState::INVALID_PASSWORD,
        SqlState::PROTOCOL_VIOLATION if said.starts_with("no such database") => SqlState::INVALID_CATALOG_NAME,
        SqlState::PROTOCOL_VIOLATION if said.starts_with("no such user") || said == "SSL required" => {
            SqlState::INVALID_AUTHORIZATION_SPECIFICATION
        }
        ref code => code.clone(),
    };
    match code {
        SqlState::INVALID_PASSWORD => Failure::Final(refused(server, said, password_hint)),
        SqlState::INVALID_AUTHORIZATION_SPECIFICATION if said.ends_with(", SSL encryption") => Failure::Final(refused(
            server,
            said,
            "admit the role from here with a hostssl line in pg_hba.conf, or do without TLS by sslmode=disable",
        )),
        SqlState::INVALID_AUTHORIZATION_SPECIFICATION => Failure::Transport(refused(
            server,
            said,
            "check that the role exists and may log in, and that pg_hba.conf admits it from here with this sslmode",
        )),
        SqlState::INVALID_CATALOG_NAME => Failure::Final(
            Error::not_found(format!("{}: {said}", server.url())).hint("check the URL, or create it with `createdb`"),
        ),
        SqlState::INSUFFICIENT_PRIVILEGE => {
            let (database, role) = (quote_name(server.database()), quote_name(server.role()));
            let hint = format!("have its owner run: GRANT CONNECT ON DATABASE {database} TO {role}");
            Failure::Final(refused(server, said, hint))
        }
        SqlState::TOO_MANY_CONNECTIONS => Failure::Unreachable(
            errors::unreachable(server, said)
                .hint("try again, raise max_connections or the role's limit, or connect through PgBouncer"),
        ),
        _ => match errors::explain_refusal(refusal, server) {
            error if error.kind == ErrorKind::Unreachable => Failure::Unreachable(error),
            error => Failure::Final(error),
        },
    }
}

fn explain_tls(error: &rustls::Error, server: &Server) -> Error {
    let rustls::Error::InvalidCertificate(problem) = error else {
        return refused(
            server,
            format!("TLS failed: {error}"),
            "see the server's log; check sslcert, or do without TLS by sslmode=disable",
        );
    };
    match problem {
        CertificateError::UnknownIssuer | CertificateError::BadSignature => refused(
            server,
            "no trusted authority signed the server's certificate",
            "name the one that did with sslrootcert=FILE",
        ),
        CertificateError::NotValidForNameContext { expected, presented } if presented.is_empty() => refused(
            server,
            format!("the server's certificate is not valid for name \"{}\"", expected.to_str()),
            "connect by its common name; hostaddr=IP says where that is",
        ),
        CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
            refused(server, problem, "connect by a name that the certificate has; hostaddr=IP says where that is")
        }
        _ => refused(
            server,
            format!("the server's certificate is not usable: {problem}"),
            "give it a current certificate from the authority in sslrootcert",
        ),
    }
}

//! Takes a `postgres://` URL apart into libpq's parameters, and keeps its password out of everything that is shown.
//!
//! No error here quotes the URL: in one that does not parse, any part may be a piece of the password.

use std::{collections::BTreeMap, fmt::Display};

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use crate::model::{Error, Result, nearest};

/// Each parameter, with the variable that stands in for it.
const PARAMETERS: [(&str, Option<&str>); 24] = [
    ("application_name", Some("PGAPPNAME")),
    ("channel_binding", Some("PGCHANNELBINDING")),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT")),
    ("dbname", Some("PGDATABASE")),
    ("host", Some("PGHOST")),
    ("hostaddr", Some("PGHOSTADDR")),
    ("keepalives", None),
    ("keepalives_count", None),
    ("keepalives_idle", None),
    ("keepalives_interval", None),
    ("load_balance_hosts", Some("PGLOADBALANCEHOSTS")),
    ("options", Some("PGOPTIONS")),
    ("passfile", Some("PGPASSFILE")),
    ("password", Some("PGPASSWORD")),
    ("port", Some("PGPORT")),
    ("schema", None),
    ("sslcert", Some("PGSSLCERT")),
    ("sslkey", Some("PGSSLKEY")),
    ("sslmode", Some("PGSSLMODE")),
    ("sslnegotiation", Some("PGSSLNEGOTIATION")),
    ("sslrootcert", Some("PGSSLROOTCERT")),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS")),
    ("tcp_user_timeout", None),
    ("user", Some("PGUSER")),
];

/// Variables with which libpq would refuse a connection that qlane would make. A value of `None` stands for any.
const UNMET_DEMANDS: [(&str, Option<&str>); 7] = [
    ("PGGSSENCMODE", Some("require")),
    ("PGREQUIREAUTH", None),
    ("PGREQUIREPEER", None),
    ("PGSSLCERTMODE", Some("require")),
    ("PGSSLCRL", None),
    ("PGSSLCRLDIR", None),
    ("PGSSLMINPROTOCOLVERSION", Some("TLSv1.3")),
];

pub type Parameters = BTreeMap<String, String>;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Url {
    /// As it was given, less the password.
    pub public: String,
    /// Decoded. The user, hosts, ports and database are among them.
    pub parameters: Parameters,
}

pub fn unusable(problem: impl Display) -> Error {
    Error::usage(format!("the PostgreSQL URL is not usable: {problem}"))
        .hint("write postgres://USER@HOST:PORT/DATABASE?NAME=VALUE, with %40 for @, %2F for / and %26 for & in a part")
}

impl Url {
    pub fn parse(text: &str) -> Result<Self> {
        let Some((scheme @ ("postgres" | "postgresql"), rest)) = text.split_once("://") else {
            return Err(unusable("it does not begin with postgres://"));
        };
        let (rest, query) = split_query(rest);
        let (login, place) = rest.rsplit_once('@').unwrap_or(("", rest));
        // Guessing wrongly would send the password to a host that is named after the database.
        if login.contains('/') {
            return Err(unusable("it has a / before an @"));
        }
        let (user, password) = login.split_once(':').unwrap_or((login, ""));
        let (place, stray) = place.split_once('?').unwrap_or((place, ""));
        if !stray.is_empty() {
            return Err(unusable("what follows the ? is not NAME=VALUE"));
        }
        let (hosts, database) = place.split_once('/').unwrap_or((place, ""));
        let (hosts, ports) = split_hosts(hosts)?;

        let mut parameters = Parameters::new();
        let parts = [("user", user), ("password", password), ("host", &hosts), ("port", &ports), ("dbname", database)];
        for (name, value) in parts.into_iter().filter(|(_, value)| !value.is_empty()) {
            parameters.insert(name.to_owned(), decode(name, value)?);
        }
        let mut public = format!("{scheme}://{user}{}{place}", if user.is_empty() { "" } else { "@" });
        let mut separator = '?';
        for (pair, position) in query.split('&').filter(|pair| !pair.is_empty()).zip(1..) {
            let (name, value) = parameter(pair, position)?;
            parameters.insert(name.to_owned(), value);
            if name != "password" {
                public = format!("{public}{separator}{pair}");
                separator = '&';
            }
        }
        Ok(Self { public, parameters })
    }

    /// Fills in what the URL leaves out from the `PG*` variables.
    pub fn with_environment(mut self) -> Result<Self> {
        let read = |variable: &str| std::env::var(variable).ok().filter(|value| !value.is_empty());
        let unsupported = |variable| Error::usage(format!("{variable} is set, and qlane does not support it"));
        let has = |name| self.parameters.contains_key(name);
        if read("PGSERVICE").is_some() && !((has("host") || has("hostaddr")) && has("dbname")) {
            return Err(unsupported("PGSERVICE").hint("name the host and the database in the URL"));
        }
        for (variable, demand) in UNMET_DEMANDS {
            if read(variable).is_some_and(|value| demand.is_none_or(|demand| value.eq_ignore_ascii_case(demand))) {
                return Err(unsupported(variable)
                    .hint(format!("to connect without that check, run `env -u {variable} qlane ...`")));
            }
        }
        let from_variables = PARAMETERS.into_iter().filter_map(|(name, variable)| Some((name, read(variable?)?)));
        let requires_tls = read("PGREQUIRESSL").is_some_and(|value| value.starts_with('1'));
        for (name, value) in from_variables.chain(requires_tls.then(|| ("sslmode", "require".to_owned()))) {
            self.parameters.entry(name.to_owned()).or_insert(value);
        }
        Ok(self)
    }
}

/// A word of a command line, fit to be shown. `None` if it holds no PostgreSQL URL that may have a password.
pub fn without_password(word: &str) -> Option<String> {
    let scheme_end = word.find("://")?;
    let (before, url) = word.split_at(word[..scheme_end].to_ascii_lowercase().rfind("postgres")?);
    let shown = Url::parse(url).map_or_else(|_| "postgres://...".to_owned(), |url| url.public);
    (shown != url).then(|| format!("{before}{shown}"))
}

/// The query begins at the first `?NAME=`. Any other `?` may be part of a password.
fn split_query(text: &str) -> (&str, &str) {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let mut splits = text.match_indices('?').map(|(at, _)| (&text[..at], &text[at + 1..]));
    splits.find(|(_, query)| query.split_once('=').is_some_and(|(name, _)| is_name(name))).unwrap_or((text, ""))
}

/// Turns `a:1,[::1]:2` into the lists `a,::1` and `1,2`.
fn split_hosts(text: &str) -> Result<(String, String)> {
    let (mut hosts, mut ports) = (Vec::new(), Vec::new());
    for entry in text.split(',') {
        let (host, port) = match entry.strip_prefix('[') {
            Some(inside) => inside.split_once(']').ok_or_else(|| unusable("an IPv6 address lacks its ]"))?,
            None => entry.split_at(entry.find(':').unwrap_or(entry.len())),
        };
        let port = port.strip_prefix(':').unwrap_or(port);
        if !port.is_empty() {
            parse_port(port)?;
        }
        hosts.push(host);
        ports.push(port);
    }
    let has_ports = ports.iter().any(|port| !port.is_empty());
    Ok((hosts.join(","), if has_ports { ports.join(",") } else { String::new() }))
}

pub fn parse_port(text: &str) -> Result<u16> {
    text.parse().ok().filter(|port| *port > 0).ok_or_else(|| unusable("a port is not a number from 1 to 65535"))
}

fn parameter(pair: &str, position: usize) -> Result<(&'static str, String)> {
    let (name, value) = pair.split_once('=').ok_or_else(|| unusable(format!("parameter {position} has no =")))?;
    let names = PARAMETERS.map(|(known, _)| known);
    let Some(known) = names.into_iter().find(|known| *known == name) else {
        let hint = match nearest(name, names) {
            Some(near) => format!("did you mean '{near}'?"),
            None => format!("the known ones are {}", names.join(", ")),
        };
        return Err(unusable(format!("parameter {position} is unknown")).hint(hint));
    };
    Ok((known, decode(known, value)?))
}

fn decode(name: &str, value: &str) -> Result<String> {
    match percent_decode_str(value).decode_utf8() {
        Ok(text) if text.contains('\0') => Err(unusable(format!("its {name} has a NUL"))),
        Ok(text) => Ok(text.into_owned()),
        Err(_) => Err(unusable(format!("its {name} is not UTF-8"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_password_is_found_wherever_it_stands() {
        for (given, public, password) in [
            ("postgres://u:p%2Fw@h/d", "postgres://u@h/d", "p/w"),
            ("postgres://u:a@b:c?d#e@h:1/d?schema=s", "postgres://u@h:1/d?schema=s", "a@b:c?d#e"),
            ("postgresql://h:1/d?password=a@b/c&user=u@corp", "postgresql://h:1/d?user=u@corp", "a@b/c"),
            ("postgres://:old@h?port=1&password=new", "postgres://h?port=1", "new"),
        ] {
            let url = Url::parse(given).unwrap();
            assert_eq!((&*url.public, &*url.parameters["password"]), (public, password));
        }
    }

    #[test]
    fn hosts_and_ports_become_lists() {
        let Url { parameters, .. } = Url::parse("postgres://a,[::1]:2,%2Frun:3/d").unwrap();
        assert_eq!((&*parameters["host"], &*parameters["port"]), ("a,::1,/run", ",2,3"));
    }
}

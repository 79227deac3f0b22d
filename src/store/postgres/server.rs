//! Which servers, database and schema a `postgres://` URL names, and how to log in there.

use std::{
    fmt,
    net::IpAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use tokio_postgres::Config;

use super::{
    tls::{self, Tls},
    url::{Parameters, Url, parse_port, unusable},
};
use crate::{model::Result, sys::user};

const DEFAULT_SCHEMA: &str = "qlane";
const DEFAULT_PORT: u16 = 5432;
/// The server would cut a longer name short, and two stores could then share a schema.
const LONGEST_NAME: usize = 63;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const FILE_PARAMETERS: [&str; 4] = ["passfile", "sslcert", "sslkey", "sslrootcert"];

/// With these, a server that vanishes is given up after a minute. The system's own take two hours.
const DEFAULTS: [(&str, &str); 5] = [
    ("application_name", "qlane"),
    ("keepalives_idle", "30"),
    ("keepalives_interval", "10"),
    ("keepalives_count", "3"),
    ("tcp_user_timeout", "60000"),
];

#[derive(Clone, PartialEq, Eq)]
pub struct Server {
    /// All that it was made from, the password included. Another process reaches the same store with this alone.
    pub(in crate::store) login: Url,
    pub schema: String,
    /// At least one.
    pub(super) hosts: Vec<Host>,
    pub(super) tls: Tls,
    pub(super) password_file: Option<PathBuf>,
    /// Where a password can be given, besides libpq's own places.
    pub(super) password_place: &'static str,
    /// For each host.
    pub(super) connect_timeout: Duration,
    /// What is the same for every host.
    pub(super) config: Config,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Host {
    /// Or the directory of a socket.
    pub name: String,
    /// Where to go in place of looking the name up.
    pub address: Option<IpAddr>,
    pub port: u16,
}

impl Server {
    /// Whether the text is meant for a server, even if mistyped. As a file's name, its password would be printed.
    pub fn is_meant_by(text: &str) -> bool {
        text.contains("://") || text.starts_with("postgres:") || text.contains("password=")
    }

    /// In a handler, the worker's URL means what it does to the worker, whatever `PG*` variables the job has.
    pub(in crate::store) fn of_store(text: &str, workers_login: Option<&[u8]>) -> Result<Self> {
        let given = Url::parse(text)?;
        match workers_login.and_then(|login| serde_json::from_slice::<Url>(login).ok()) {
            Some(login) if login.public == text => Self::new(login),
            _ => Self::new(given.with_environment()?),
        }
    }

    pub(super) fn new(mut login: Url) -> Result<Self> {
        if let Some(home) = std::env::home_dir() {
            login.parameters.entry("passfile".to_owned()).or_insert(home.join(".pgpass").display().to_string());
        }
        // Handlers run in other directories.
        for (name, value) in &mut login.parameters {
            if FILE_PARAMETERS.contains(&name.as_str())
                && value != tls::SYSTEM
                && let Ok(path) = std::path::absolute(&*value)
            {
                *value = path.display().to_string();
            }
        }
        let mut parameters = login.parameters.clone();
        let schema = take_schema(&mut parameters)?;
        parameters.retain(|_, value| !value.is_empty());
        let hosts = take_hosts(&mut parameters)?;
        let tls = Tls::take_from(&mut parameters)?;
        let password_file = parameters.remove("passfile").map(PathBuf::from);
        let connect_timeout = match parameters.remove("connect_timeout").map(|seconds| seconds.parse()) {
            None => CONNECT_TIMEOUT,
            Some(Ok(0)) => Duration::MAX,
            Some(Ok(seconds)) => Duration::from_secs(seconds),
            Some(Err(_)) => return Err(unusable("connect_timeout is not a number of seconds")),
        };
        add_defaults(&mut parameters, hosts.len());
        let config = client_config(&parameters)?;
        Ok(Self { login, schema, hosts, tls, password_file, password_place: "the URL", connect_timeout, config })
    }

    /// For a URL that is stored, and so must not hold a password. `password` is what `place` gave instead.
    pub fn parse_stored(text: &str, password: Option<&str>, place: &'static str) -> Result<Self> {
        let given = Url::parse(text)?;
        if given.parameters.contains_key("password") {
            return Err(unusable("it has a password, and would be stored")
                .hint(format!("leave it out, and use {place}, PGPASSWORD or ~/.pgpass")));
        }
        let mut server = Self { password_place: place, ..Self::new(given.with_environment()?)? };
        if let Some(password) = password {
            server.config.password(password);
        }
        Ok(server)
    }

    /// Without its password.
    pub fn url(&self) -> &str {
        &self.login.public
    }

    pub(super) fn role(&self) -> &str {
        self.config.get_user().unwrap_or_default()
    }

    pub(super) fn database(&self) -> &str {
        self.config.get_dbname().unwrap_or(self.role())
    }

    /// The schema's name as SQL has it.
    pub(super) fn quoted_schema(&self) -> String {
        quote_name(&self.schema)
    }
}

pub(super) fn quote_name(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

impl Host {
    pub fn is_socket(&self) -> bool {
        self.address.is_none() && self.name.starts_with('/')
    }

    /// The name that the password file knows it by.
    pub fn name_for_password(&self) -> &str {
        if self.name == default_socket_dir() { "localhost" } else { &self.name }
    }
}

/// libpq has this compiled in: distributions choose the first, and PostgreSQL's own build the second.
fn default_socket_dir() -> &'static str {
    const PACKAGED: &str = "/var/run/postgresql";
    if Path::new(PACKAGED).is_dir() { PACKAGED } else { "/tmp" }
}

fn take_schema(parameters: &mut Parameters) -> Result<String> {
    let schema = parameters.remove("schema").unwrap_or_else(|| DEFAULT_SCHEMA.to_owned());
    let problem = match &schema {
        name if name.is_empty() => "is empty".to_owned(),
        name if name.len() > LONGEST_NAME => format!("is over {LONGEST_NAME} bytes long"),
        name if name.starts_with("pg_") => "begins with pg_, which PostgreSQL keeps for itself".to_owned(),
        name if name == "$user" => "is $user, which a search path takes for the role's name".to_owned(),
        _ => return Ok(schema),
    };
    Err(unusable(format!("its schema {problem}")).hint(format!("name another, or none for '{DEFAULT_SCHEMA}'")))
}

fn take_hosts(parameters: &mut Parameters) -> Result<Vec<Host>> {
    let [names, addresses, ports] = ["host", "hostaddr", "port"].map(|name| match parameters.remove(name) {
        Some(list) => list.split(',').map(str::to_owned).collect(),
        None => Vec::new(),
    });
    let count = names.len().max(addresses.len()).max(1);
    let fits = |list: &[String]| list.is_empty() || list.len() == count;
    if !(fits(&names) && fits(&addresses) && (fits(&ports) || ports.len() == 1)) {
        return Err(unusable("its lists of hosts, addresses and ports differ in length"));
    }
    let host = |index: usize| {
        let [name, address, port] = [names.get(index), addresses.get(index), ports.get(index).or(ports.first())]
            .map(|entry| entry.map(String::as_str).filter(|entry| !entry.is_empty()));
        Ok(Host {
            name: name.or(address).unwrap_or_else(|| default_socket_dir()).to_owned(),
            address: address.map(str::parse).transpose().map_err(|_| unusable("hostaddr is not an IP address"))?,
            port: port.map_or(Ok(DEFAULT_PORT), parse_port)?,
        })
    };
    (0..count).map(host).collect()
}

fn add_defaults(parameters: &mut Parameters, hosts: usize) {
    for (name, value) in DEFAULTS {
        parameters.entry(name.to_owned()).or_insert_with(|| value.to_owned());
    }
    parameters.entry("user".to_owned()).or_insert_with(|| user::name_of(rustix::process::geteuid().as_raw()));
    // libpq would settle for a standby, where no queue can move.
    if hosts > 1 {
        parameters.entry("target_session_attrs".to_owned()).or_insert_with(|| "read-write".to_owned());
    }
}

/// Hands the parameters that are left to the client, in its spelling.
fn client_config(parameters: &Parameters) -> Result<Config> {
    let setting = |(name, value): (&String, &String)| {
        let (name, value) = match (name.as_str(), value.as_str()) {
            ("keepalives_count", count) => ("keepalives_retries", count),
            (name @ "target_session_attrs", "primary") => (name, "read-write"),
            (name @ "target_session_attrs", "standby") => (name, "read-only"),
            same => same,
        };
        format!("{name}='{}' ", value.replace('\\', r"\\").replace('\'', r"\'"))
    };
    // The client's error names the parameter, and not its value.
    let parsed = parameters.iter().map(setting).collect::<String>().parse::<Config>();
    parsed.map_err(|error| unusable(std::error::Error::source(&error).unwrap_or(&error)))
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.url())
    }
}

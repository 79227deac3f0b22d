//! Which server, database and schema a `postgres://` URL names.

use std::fmt;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;

use crate::model::{Error, Result};

const DEFAULT_SCHEMA: &str = "qlane";

#[derive(Clone, PartialEq, Eq)]
pub struct Server {
    /// Without its password.
    url: String,
    /// As it was given.
    secret_url: String,
    pub schema: String,
    pub(super) config: Config,
}

impl Server {
    pub fn is_url(text: &str) -> bool {
        text.starts_with("postgres://") || text.starts_with("postgresql://")
    }

    pub fn parse(url: &str) -> Result<Self> {
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let mut schema = DEFAULT_SCHEMA.to_owned();
        let mut passed_on = Vec::new();
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match pair.split_once('=') {
                Some(("schema", name)) => schema = percent_decode_str(name).decode_utf8_lossy().into_owned(),
                _ => passed_on.push(pair),
            }
        }
        let config = format!("{base}?{}", passed_on.join("&")).parse().map_err(|error| {
            Error::usage(format!("the PostgreSQL URL is not usable: {error}"))
                .hint("write postgres://USER@HOST/DATABASE")
        })?;
        Ok(Self { url: without_password(url), secret_url: url.to_owned(), schema, config })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// The URL with its password, for the worker's watchdog alone.
    pub(super) fn secret_url(&self) -> &str {
        &self.secret_url
    }

    /// The password that the URL had.
    pub fn password(&self) -> Option<&[u8]> {
        self.config.get_password()
    }

    /// The schema's name as SQL has it.
    pub(super) fn quoted_schema(&self) -> String {
        format!("\"{}\"", self.schema.replace('"', "\"\""))
    }
}

fn without_password(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    match rest.split_once('@') {
        Some((user, place)) => format!("{scheme}://{}@{place}", user.split(':').next().unwrap_or(user)),
        None => url.to_owned(),
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.url)
    }
}

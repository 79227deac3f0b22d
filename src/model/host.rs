//! Whose workers serve a queue or a source, where several hosts share a store.

use std::{fmt, str::FromStr};

use super::{choice::as_text, text::shorten};

const ANY: &str = "any";
const LONGEST_NAME: usize = 255;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Host {
    Any,
    Named(String),
}

impl Host {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Any => None,
            Self::Named(name) => Some(name),
        }
    }

    /// The bound host's name, if that is not `here`. As in DNS, letter case makes no difference.
    pub fn other_than(&self, here: &str) -> Option<&str> {
        self.name().filter(|name| !name.eq_ignore_ascii_case(here))
    }
}

impl FromStr for Host {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case(ANY) {
            return Ok(Self::Any);
        }
        if text.is_empty() || text.len() > LONGEST_NAME || text.contains(char::is_control) {
            return Err(format!("'{}' is not '{ANY}' or a host's name", shorten(text, 40)));
        }
        Ok(Self::Named(text.to_owned()))
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name().unwrap_or(ANY))
    }
}

as_text!(Host);

//! Settings of the whole file.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Document, Error, Result, address, choice::choice, nearest, template, text};

choice!(ConfigKey {
    SmtpHost = "smtp.host",
    SmtpPort = "smtp.port",
    SmtpTls = "smtp.tls",
    SmtpHelo = "smtp.helo",
    SmtpUser = "smtp.user",
    SmtpPasswordFile = "smtp.password-file",
    MailFrom = "mail.from",
    MailSubject = "mail.subject",
    MailBody = "mail.body",
    Durability = "durability",
    WorkerLease = "worker-lease",
});
choice!(SmtpTls { Starttls = "starttls", Tls = "tls", None = "none" });
choice!(Durability { Full = "full", Normal = "normal" });

const WORKER_LEASES: std::ops::RangeInclusive<super::Span> = super::Span::seconds(1)..=super::Span::seconds(86_400);

/// Keys that start with this hold text for `--description-key`.
pub const LITERAL_PREFIX: &str = "literal.";

impl ConfigKey {
    pub fn default_value(self) -> Option<&'static str> {
        match self {
            Self::SmtpTls => Some(SmtpTls::default().word()),
            Self::Durability => Some(Durability::default().word()),
            Self::WorkerLease => Some("60s"),
            Self::MailSubject => Some(template::DEFAULT_SUBJECT),
            Self::MailBody => Some(template::DEFAULT_BODY),
            _ => None,
        }
    }

    /// The value in its one stored spelling.
    fn check(self, value: &str) -> Result<String> {
        let bad = |problem: String| Error::usage(format!("{self} is not usable: {problem}"));
        let is_host = |c: char| c.is_ascii_alphanumeric() || ".-_:".contains(c);
        match self {
            Self::SmtpTls => return value.parse::<SmtpTls>().map(|tls| tls.to_string()).map_err(bad),
            Self::Durability => return value.parse::<Durability>().map(|level| level.to_string()).map_err(bad),
            Self::WorkerLease if !WORKER_LEASES.contains(&value.parse().map_err(bad)?) => {
                Err(bad("give a duration from 1s to 1d".into()))
            }
            Self::SmtpHelo => {
                let advice = "give this machine's full name, such as app1.example.com, or its address";
                return address::helo_name(value).ok_or_else(|| bad(advice.into()));
            }
            Self::SmtpPort if !value.parse::<u16>().is_ok_and(|port| port > 0) => {
                Err(bad("give a number from 1 to 65535".into()))
            }
            Self::SmtpHost if value.is_empty() || !value.chars().all(is_host) || value.matches(':').count() == 1 => {
                Err(bad("give a host name or an address alone; the port goes in smtp.port".into()))
            }
            Self::SmtpUser | Self::MailSubject if value.is_empty() || value.contains(char::is_control) => {
                Err(bad("give one line of text".into()))
            }
            Self::MailFrom => address::mailbox(value).map(drop),
            Self::MailSubject | Self::MailBody => template::check(value),
            _ => Ok(()),
        }?;
        Ok(value.to_owned())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ConfigEntry {
    pub key: String,
    pub value: String,
}

impl ConfigEntry {
    /// The key in its one stored spelling.
    pub fn key_named(key: &str) -> Result<String> {
        if let Some(name) = key.strip_prefix(LITERAL_PREFIX) {
            return text::check_field("literal's name", name).map(|()| key.to_owned());
        }
        key.replace('_', "-").parse::<ConfigKey>().map(|key| key.to_string()).map_err(|all| {
            let near = nearest(key, ConfigKey::ALL.iter().map(|key| key.word()));
            Error::usage(format!("there is no config key '{}'", text::shorten(key, 60)))
                .hint(near.map_or(format!("{all}, or literal.NAME"), |near| format!("did you mean '{near}'?")))
        })
    }

    pub fn checked(key: &str, value: &str) -> Result<Self> {
        let key = Self::key_named(key)?;
        let value = key.parse::<ConfigKey>().map_or_else(|_| Ok(value.to_owned()), |key| key.check(value))?;
        Ok(Self { key, value })
    }

    /// A key's value among `entries`, or its default.
    pub fn value<T: FromStr>(entries: &[Self], key: ConfigKey) -> Option<T> {
        let set = entries.iter().find(|entry| entry.key == key.word()).map(|entry| entry.value.as_str());
        set.or(key.default_value())?.parse().ok()
    }
}

impl Document for ConfigEntry {
    const KIND: &str = "config";

    fn name(&self) -> String {
        self.key.clone()
    }
}

//! The kinds of value that queue settings take.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::model::{
    choice::{as_text, choice, scalar},
    text::shorten,
};

choice!(Order { Key = "key", Strict = "strict" | "eoio", None = "none" | "eo" });
choice!(MissingKey { Refuse = "refuse", None = "none" });
choice!(EnvironmentOf { Worker = "worker", Submitter = "submitter" });
choice!(Method { Post = "POST", Put = "PUT", Patch = "PATCH", Delete = "DELETE", Get = "GET" });
choice!(OnError { Hold = "hold", Continue = "continue", Pause = "pause" });
choice!(OnOutage { Fail = "fail", Wait = "wait" });
choice!(Retry { None = "none", Interval = "interval", Backoff = "backoff" });
choice!(QueuePriority { Medium = "medium" | "normal", High = "high", Low = "low" });
choice!(Provider {
    GenericFramework = "generic-framework",
    GenericApplication = "generic-application",
    GenericApplicationUsingFramework = "generic-application-using-framework",
    CustomFramework = "custom-framework",
    CustomApplication = "custom-application",
});

impl QueuePriority {
    /// Lower goes first.
    pub fn rank(self) -> u8 {
        match self {
            Self::High => 0,
            Self::Medium => 1,
            Self::Low => 2,
        }
    }
}

/// How many messages a thread claims at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BatchSize {
    #[default]
    Auto,
    Fixed(u32),
}

impl BatchSize {
    pub const MAX: u32 = 100_000;
}

impl FromStr for BatchSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse() {
            Ok(size @ 1..=Self::MAX) => Ok(Self::Fixed(size)),
            _ if text.trim().eq_ignore_ascii_case("auto") => Ok(Self::Auto),
            _ => Err(format!("'{}' is not 'auto' or a number from 1 to {}", shorten(text, 40), Self::MAX)),
        }
    }
}

impl Serialize for BatchSize {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Auto => serializer.serialize_str("auto"),
            Self::Fixed(size) => serializer.serialize_u32(*size),
        }
    }
}

impl<'de> Deserialize<'de> for BatchSize {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        scalar(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub name: String,
    pub value: String,
}

impl Pair {
    pub fn map(pairs: &[Self]) -> BTreeMap<&str, &str> {
        pairs.iter().map(|pair| (pair.name.as_str(), pair.value.as_str())).collect()
    }
}

impl FromStr for Pair {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=') {
            Some((name, value)) if !name.trim().is_empty() => {
                Ok(Self { name: name.trim().to_owned(), value: value.to_owned() })
            }
            _ => Err(format!("'{}' is not of the form NAME=VALUE", shorten(text, 40))),
        }
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

as_text!(Pair);

/// Text that is known to be one JSON value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonText(String);

impl JsonText {
    /// The value on one line. JSON has line ends only as white space, never inside a string.
    pub fn raw(&self) -> Option<Box<RawValue>> {
        RawValue::from_string(self.0.replace(['\n', '\r'], " ")).ok()
    }
}

impl FromStr for JsonText {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        serde_json::from_str::<&RawValue>(text).map_err(|error| format!("it is not valid JSON: {error}"))?;
        Ok(Self(text.trim().to_owned()))
    }
}

impl fmt::Display for JsonText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

as_text!(JsonText);

//! What the change pipeline publishes, and to whom: profiles and subscribers.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Document, Pair,
    choice::{as_text, choice},
    is_default,
};

/// Stores a definition under its `name` field.
macro_rules! named {
    ($($type:ty = $kind:literal),*) => {$(
        impl Document for $type {
            const KIND: &str = $kind;

            fn name(&self) -> String {
                self.name.clone()
            }
        }
    )*};
}
named!(Profile = "profile", Subscriber = "subscriber", super::Service = "service");

choice!(Markup { Json = "json", Xml = "xml" });
choice!(Op { Create = "create", Update = "update", Delete = "delete" });

/// `COLUMN`, or `NAME=SQL`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub sql: Option<String>,
}

impl FromStr for Field {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if !text.contains('=') {
            return Ok(Self { name: text.to_owned(), sql: None });
        }
        let Pair { name, value } = text.parse()?;
        Ok(Self { name, sql: Some(value) })
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.sql {
            Some(sql) => write!(f, "{}={sql}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

as_text!(Field);

/// What subscribers are told of an object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Profile {
    pub name: String,
    pub object: String,
    /// Empty stands for every column and every child.
    #[serde(default, skip_serializing_if = "is_default")]
    pub field: Vec<Field>,
    /// Names for SQL expressions whose values are JSON. They follow the other fields.
    #[serde(default, skip_serializing_if = "is_default")]
    pub json_field: Vec<Pair>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: Vec<Pair>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub format: Markup,
}

/// Gets the messages of some profiles. Its target and its other settings are those of its queue.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subscriber {
    pub name: String,
    pub profile: Vec<String>,
}

impl Subscriber {
    pub fn queue_name(name: &str) -> String {
        format!("subscriber.{name}")
    }
}

/// What an object last saw of one instance, or a profile last published of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Instance {
    pub owner: String,
    pub key: String,
    /// 0 for one that has not changed since its object was added.
    pub version: i64,
    /// `None` once it is deleted or filtered out.
    pub hash: Option<Vec<u8>>,
}

impl Instance {
    pub fn of_object(name: &str) -> String {
        format!("o:{name}")
    }

    pub fn of_profile(name: &str) -> String {
        format!("p:{name}")
    }
}

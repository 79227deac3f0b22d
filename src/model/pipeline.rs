//! The definitions of the change pipeline: sources, objects, profiles and subscribers.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Document, Pair, Timestamp,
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
named!(
    Source = "source",
    Object = "object",
    Profile = "profile",
    Subscriber = "subscriber",
    super::Service = "service"
);

/// An application's own SQLite file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub path: String,
    /// The tables whose changes are not captured just now.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inactive: Vec<String>,
}

impl Source {
    pub fn is_active(&self, table: &str) -> bool {
        !self.inactive.iter().any(|inactive| inactive.eq_ignore_ascii_case(table))
    }
}

/// Why a source's changes are not all getting through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub error: String,
    /// The event services that it affects.
    pub services: Vec<String>,
}

/// The events that wait in a source for one service.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Backlog {
    pub events: i64,
    pub oldest: Timestamp,
}

/// What was last seen of a source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceState {
    pub name: String,
    /// The highest event number that the source has given out.
    pub high: i64,
    /// Every event up to this number has been deleted from it.
    pub floor: i64,
    /// The source or the store has gone back to an earlier state. Only a resync clears this.
    pub restored: bool,
    /// A resync has begun and not yet finished.
    pub resyncing: bool,
    pub fault: Option<Fault>,
    /// What waits in the source, by the name of the event service that it waits for.
    pub backlog: BTreeMap<String, Backlog>,
}

impl Document for SourceState {
    const KIND: &str = "source-state";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.name.clone()
    }
}

/// A root table with its children.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub name: String,
    pub source: String,
    pub table: String,
    /// The child tables as the user gave them: `TABLE` or `TABLE:COLUMN,...`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub child: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Layout,
}

/// How an object's tables fit together, in the source's own spelling.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub root: String,
    pub key: Vec<String>,
    pub children: Vec<Join>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub table: String,
    pub columns: Vec<String>,
    /// The root's columns that `columns` must equal.
    pub parent: Vec<String>,
}

impl Layout {
    pub fn tables(&self) -> impl Iterator<Item = &String> {
        [&self.root].into_iter().chain(self.children.iter().map(|join| &join.table))
    }
}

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
pub struct Profile {
    pub name: String,
    pub object: String,
    /// Empty stands for every column and every child.
    #[serde(default, skip_serializing_if = "is_default")]
    pub field: Vec<Field>,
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

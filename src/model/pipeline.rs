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
choice!(
    /// What a subscriber gets of each change.
    Body { Message = "message", Data = "data" }
);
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
    /// It is not stored, and stands for a subscriber's `--object`.
    #[serde(skip)]
    pub is_whole_object: bool,
}

impl Profile {
    /// All of an object, under the object's name.
    pub fn whole(object: &str) -> Self {
        Self { name: object.to_owned(), object: object.to_owned(), is_whole_object: true, ..Self::default() }
    }

    pub fn has_expressions(&self) -> bool {
        self.filter.is_some() || !self.json_field.is_empty() || self.field.iter().any(|field| field.sql.is_some())
    }

    /// Tells it from a stored profile that has an object's name, since no name has a slash.
    pub fn id(&self) -> String {
        if self.is_whole_object { format!("/{}", self.name) } else { self.name.clone() }
    }
}

/// What an HTTP subscriber's request needs to know of a change, whatever its body holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangeMark {
    /// Each column of the instance's key, with its value as text.
    pub key: Vec<(String, String)>,
    /// The instance is gone, and the body does not say so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_bare_delete: bool,
}

/// Gets the messages of some profiles. Its target and its other settings are those of its queue.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subscriber {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub profile: Vec<String>,
    /// The objects that it gets whole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub object: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Body,
}

impl Subscriber {
    pub fn gets(&self, profile: &Profile) -> bool {
        if profile.is_whole_object { &self.object } else { &self.profile }.contains(&profile.name)
    }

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

    pub fn of_profile(profile: &Profile) -> String {
        format!("p:{}", profile.id())
    }

    /// What a scan last saw of an object's active tables, while some are not.
    pub fn of_active_tables(object: &str) -> String {
        format!("a:{object}")
    }
}

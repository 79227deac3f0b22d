//! SQLite's values, and the instances and keys that are made of them, in a form that survives JSON.

use std::{collections::BTreeMap, fmt, sync::Arc};

use base64::prelude::{BASE64_STANDARD, Engine};
use rusqlite::types::{Assign, ToSql, ValueRef};
use serde::{
    Deserialize, Serialize,
    de::{self, MapAccess},
    ser::SerializeMap,
};
use sha2::{Digest, Sha256};

use crate::model::{ColumnFormat, Error, Result, nearest, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Blob(Vec<u8>),
}

impl From<ValueRef<'_>> for Cell {
    fn from(value: ValueRef) -> Self {
        match value {
            ValueRef::Null => Self::Null,
            ValueRef::Integer(number) => Self::Integer(number),
            ValueRef::Real(number) => Self::Real(number),
            // Text that is not UTF-8 keeps its bytes.
            ValueRef::Text(bytes) => {
                str::from_utf8(bytes).map_or_else(|_| Self::Blob(bytes.into()), |text| Self::Text(text.into()))
            }
            ValueRef::Blob(bytes) => Self::Blob(bytes.to_vec()),
        }
    }
}

impl ToSql for Cell {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Null => ValueRef::Null,
            Self::Integer(number) => ValueRef::Integer(*number),
            Self::Real(number) => ValueRef::Real(*number),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
            Self::Blob(bytes) => ValueRef::Blob(bytes),
        }
        .to_sql(to)
    }
}

/// As subscribers see it in text: a BLOB is base64, and an infinity is SQLite's own `9e999`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Integer(number) => number.fmt(f),
            Self::Real(number) if number.is_infinite() => f.write_str(if *number > 0.0 { "9e999" } else { "-9e999" }),
            Self::Real(number) => write!(f, "{number:?}"),
            Self::Text(text) => f.write_str(text),
            Self::Blob(bytes) => f.write_str(&BASE64_STANDARD.encode(bytes)),
        }
    }
}

/// What JSON has no value for becomes `{"blob": ...}` or `{"real": ...}`.
impl Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Integer(number) => serializer.serialize_i64(*number),
            Self::Real(number) if number.is_finite() => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            tagged => {
                let mut map = serializer.serialize_map(Some(1))?;
                map.serialize_entry(
                    if matches!(tagged, Self::Blob(_)) { "blob" } else { "real" },
                    &tagged.to_string(),
                )?;
                map.end()
            }
        }
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Any;
        impl<'de> de::Visitor<'de> for Any {
            type Value = Cell;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a value of SQLite")
            }

            fn visit_unit<E>(self) -> Result<Cell, E> {
                Ok(Cell::Null)
            }

            fn visit_i64<E>(self, number: i64) -> Result<Cell, E> {
                Ok(Cell::Integer(number))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Cell, E> {
                Ok(i64::try_from(number).map_or(Cell::Real(number as f64), Cell::Integer))
            }

            fn visit_f64<E>(self, number: f64) -> Result<Cell, E> {
                Ok(Cell::Real(number))
            }

            fn visit_str<E>(self, text: &str) -> Result<Cell, E> {
                Ok(Cell::Text(text.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Cell, A::Error> {
                let cell = map.next_entry::<String, String>()?.and_then(|(tag, text)| match tag.as_str() {
                    "blob" => BASE64_STANDARD.decode(text).ok().map(Cell::Blob),
                    _ => text.parse().ok().map(Cell::Real),
                });
                cell.ok_or_else(|| de::Error::custom("not a blob or a real"))
            }
        }
        deserializer.deserialize_any(Any)
    }
}

/// The values of a root row's primary key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Key(pub Vec<Cell>);

impl Key {
    /// The JSON of its values, with commas between. Different keys never have the same text.
    pub fn text(&self) -> String {
        let array = serde_json::to_string(self).unwrap_or_default();
        array[1..array.len() - 1].to_owned()
    }

    pub fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(&format!("[{text}]")).ok()
    }

    /// The instance's lane, in every queue that it passes through.
    pub fn lane(&self, object: &str) -> String {
        text::bounded_key(&format!("{object}:{}", self.text()))
    }
}

/// A table's columns, each with the type that decides how its values compare.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    /// In a snapshot, this is the name of the field that holds the rows.
    pub table: String,
    pub columns: Vec<(String, Affinity)>,
    /// The position of the heading that this one is under.
    #[serde(default, skip_serializing_if = "is_default")]
    pub under: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_lookup: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formats: BTreeMap<String, ColumnFormat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub renamed_from: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Affinity {
    Text,
    Numeric,
    Real,
    Blob,
}

impl Heading {
    pub fn position(&self, column: &str) -> Option<usize> {
        // PostgreSQL lets two columns differ in nothing but letter case.
        self.names()
            .position(|name| name == column)
            .or_else(|| self.names().position(|name| name.eq_ignore_ascii_case(column)))
    }

    /// A column in the table's own spelling.
    pub fn column(&self, name: &str) -> Result<String> {
        let found = self.position(name).or_else(|| self.position(name.trim()));
        let found = found.map(|position| self.columns[position].0.clone());
        found.ok_or_else(|| unknown(&format!("table '{}' has no column", self.table), name, self.names()))
    }

    /// The fields of a whole instance: the root's columns, and the children's names.
    pub fn fields(all: &[Self]) -> impl Iterator<Item = &str> {
        let children = all.iter().skip(1).filter(|child| child.under == 0);
        all.iter().take(1).flat_map(Self::names).chain(children.map(|child| child.table.as_str()))
    }

    /// A child's table goes by its name. Where several have that name, those below the first level go by their paths.
    pub fn name_in_expressions(all: &[Self], index: usize) -> String {
        let mut heading = &all[index];
        let mut name = heading.table.clone();
        if all[1..].iter().filter(|other| other.table.eq_ignore_ascii_case(&name)).count() > 1 {
            while heading.under > 0 {
                heading = &all[heading.under];
                name = format!("{}/{name}", heading.table);
            }
        }
        name
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(name, _)| name.as_str())
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The error for a name that is not among `known`.
pub fn unknown<S: AsRef<str>>(problem: &str, name: &str, known: impl IntoIterator<Item = S>) -> Error {
    let known: Vec<_> = known.into_iter().map(|known| known.as_ref().to_owned()).collect();
    let all = || {
        format!(
            "it has {}",
            if known.is_empty() { "none".into() } else { text::shorten(&known.join(", "), 300).into_owned() }
        )
    };
    Error::usage(format!("{problem} '{}'", text::shorten(name, 140)))
        .hint(nearest(name, &known).map_or_else(all, |near| format!("did you mean '{near}'?")))
}

pub type Rows = Vec<Vec<Cell>>;

pub fn pick(row: &[Cell], positions: &[usize]) -> Vec<Cell> {
    positions.iter().map(|position| row[*position].clone()).collect()
}

/// One instance at one moment. The root comes first, with its one row, and then each child.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub headings: Arc<[Heading]>,
    /// The rows of each heading. One that several rows above hold is here once.
    pub rows: Vec<Rows>,
    /// For each heading, and each row of the heading above it, where that row's own rows start and end.
    /// It is empty when every heading is right under the root, whose one row holds them all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spans: Vec<Vec<(usize, usize)>>,
}

impl Snapshot {
    pub fn hash(&self) -> Vec<u8> {
        let Some(first_name) = self.headings.first().and_then(|root| root.renamed_from.clone()) else {
            return hash(&serde_json::to_vec(self).unwrap_or_default());
        };
        // Renaming the root changes no instance.
        let mut headings = self.headings.to_vec();
        headings[0].table = first_name;
        headings[0].renamed_from = None;
        Self { headings: headings.into(), ..self.clone() }.hash()
    }
}

/// 128 bits, which is plenty to tell one version of an instance from the next.
pub fn hash(bytes: &[u8]) -> Vec<u8> {
    Sha256::digest(bytes)[..16].to_vec()
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The same hash as text.
pub fn digest(bytes: &[u8]) -> String {
    hex(&hash(bytes))
}

//! What a profile makes of an instance, and the JSON that subscribers get.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use crate::{
    model::{Error, Object, Op, Pair, Profile, Result, nearest, text},
    pipeline::{
        graph::{JsonCell, Part},
        sandbox::Scope,
        values::{Cell, Heading, Key, Snapshot},
    },
};

pub enum FieldValue<'a> {
    Cell(Cow<'a, Cell>),
    Json(Box<RawValue>),
    Part(Part<'a>),
}

/// The fields of one instance that a profile publishes.
pub struct Data<'a> {
    pub fields: Vec<(&'a str, FieldValue<'a>)>,
    /// The fields as JSON. Its hash is stored and compared whatever the format, so its bytes must not change.
    pub json: Box<RawValue>,
}

pub fn no_such_field(name: &str, headings: &[Heading]) -> Error {
    let hint = nearest(name, Heading::fields(headings))
        .map_or("name a column or a child table, or write NAME=SQL".to_owned(), |near| {
            format!("did you mean '{near}'?")
        });
    Error::usage(format!("the object has no column or child '{}'", text::shorten(name, 140))).hint(hint)
}

fn all_fields(snapshot: &Snapshot) -> impl Iterator<Item = (&str, FieldValue<'_>)> {
    Part::of_root(snapshot).map(|(name, part)| (name, FieldValue::Part(part)))
}

fn json_field<'a>(field: &Pair, scope: &mut Scope) -> Result<FieldValue<'a>> {
    let what = format!("field {}", field.name);
    // SQLite's json() refuses what is not JSON, and turns JSONB and JSON5 into the standard text.
    let Cell::Text(text) = scope.value(&what, &format!("json(({}\n))", field.value))? else {
        return Ok(FieldValue::Cell(Cow::Owned(Cell::Null)));
    };
    let json = RawValue::from_string(text).map_err(|error| Error::usage(format!("{what}: {error}")))?;
    Ok(FieldValue::Json(json))
}

impl<'a> Data<'a> {
    /// `None` if the profile's filter keeps the instance out.
    pub fn of<'s: 'a>(profile: &'a Profile, scope: &mut Scope<'s>) -> Result<Option<Self>> {
        if !scope.passes("its filter", profile.filter.as_deref())? {
            return Ok(None);
        }
        let snapshot = scope.snapshot;
        let mut fields = Vec::new();
        if profile.field.is_empty() {
            fields.extend(all_fields(snapshot));
        }
        for field in &profile.field {
            fields.push(match &field.sql {
                Some(sql) => {
                    (&field.name, FieldValue::Cell(Cow::Owned(scope.value(&format!("field {}", field.name), sql)?)))
                }
                None => all_fields(snapshot)
                    .find(|(name, _)| name.eq_ignore_ascii_case(&field.name))
                    .ok_or_else(|| no_such_field(&field.name, &snapshot.headings))?,
            });
        }
        for field in &profile.json_field {
            fields.push((&field.name, json_field(field, scope)?));
        }
        let fixed = profile.fixed.iter().map(|fixed| (fixed.name.as_str(), Cell::Text(fixed.value.clone())));
        fields.extend(fixed.map(|(name, cell)| (name, FieldValue::Cell(Cow::Owned(cell)))));
        let json = to_raw_value(&JsonObject(|| fields.iter().map(|(name, value)| (name, value))));
        Ok(Some(Self { json: json.map_err(anyhow::Error::from)?, fields }))
    }
}

/// An object whose members a function lists, so that they keep their order and are not copied.
struct JsonObject<F>(F);

impl<F, I, K, V> Serialize for JsonObject<F>
where
    F: Fn() -> I,
    I: Iterator<Item = (K, V)>,
    K: Serialize,
    V: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

impl Serialize for FieldValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Cell(cell) => JsonCell(cell).serialize(serializer),
            Self::Json(json) => json.serialize(serializer),
            Self::Part(part) => part.serialize(serializer),
        }
    }
}

/// One message to subscribers, before it is written in its profile's format.
pub struct Publication<'a> {
    pub object: &'a Object,
    pub profile: &'a Profile,
    pub op: Op,
    pub key: &'a Key,
    pub version: i64,
    pub data: Option<Data<'a>>,
}

impl Publication<'_> {
    pub fn key_fields(&self) -> impl Iterator<Item = (&str, &Cell)> {
        self.object.layout.key.iter().map(String::as_str).zip(&self.key.0)
    }

    pub fn to_json(&self) -> Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Json<'a, K> {
            object: &'a str,
            profile: &'a str,
            op: &'a str,
            key: K,
            version: i64,
            data: Option<&'a RawValue>,
        }
        let json = Json {
            object: &self.object.name,
            profile: &self.profile.name,
            op: self.op.word(),
            key: JsonObject(|| self.key_fields().map(|(name, cell)| (name, JsonCell(cell)))),
            version: self.version,
            data: self.data.as_ref().map(|data| &*data.json),
        };
        Ok(serde_json::to_vec(&json).map_err(anyhow::Error::from)?)
    }
}

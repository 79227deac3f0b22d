//! What a profile makes of an instance, and the JSON that subscribers get.

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use crate::{
    model::{Object, Op, Profile, Result},
    pipeline::{
        expression::{Value, bare_column},
        graph::{JsonCell, Part},
        values::{Cell, Key, Snapshot},
    },
};

pub enum FieldValue<'a> {
    Calculated(Value),
    Part(Part<'a>),
}

impl FieldValue<'_> {
    pub fn with_part<T>(&self, use_it: impl FnOnce(&Part) -> T) -> T {
        match self {
            Self::Calculated(Value { cell, format }) => use_it(&Part::of_cell(cell, format.as_ref())),
            Self::Part(part) => use_it(part),
        }
    }
}

/// The fields of one instance that a profile publishes.
pub struct Data<'a> {
    pub fields: Vec<(&'a str, FieldValue<'a>)>,
    /// The fields as JSON. Its hash is stored and compared whatever the format, so its bytes must not change.
    pub json: Box<RawValue>,
}

impl<'a> Data<'a> {
    /// `values` are those of the profile's calculated fields, in order. A field whose column is gone is left out.
    pub fn of(profile: &'a Profile, snapshot: &'a Snapshot, values: Vec<Value>) -> Result<Self> {
        let all = || Part::of_root(snapshot).map(|(name, part)| (name, FieldValue::Part(part)));
        let named = |wanted: &str| {
            all()
                .find(|(name, _)| *name == wanted)
                .or_else(|| all().find(|(name, _)| name.eq_ignore_ascii_case(wanted)))
        };
        let mut values = values.into_iter().map(FieldValue::Calculated);
        let mut fields = Vec::new();
        if profile.field.is_empty() {
            fields.extend(all());
        }
        for field in &profile.field {
            let renamed = |value| (field.name.as_str(), value);
            fields.extend(match field.sql.as_deref().map(|sql| bare_column(sql, &snapshot.headings)) {
                None => named(&field.name),
                Some(Some(column)) => named(column).map(|(_, value)| renamed(value)),
                Some(None) => values.next().map(renamed),
            });
        }
        fields.extend(profile.json_field.iter().map(|field| field.name.as_str()).zip(values));
        let text = |text: &String| FieldValue::Calculated(Value { cell: Cell::Text(text.clone()), format: None });
        fields.extend(profile.fixed.iter().map(|fixed| (fixed.name.as_str(), text(&fixed.value))));
        let json = to_raw_value(&JsonObject(|| fields.iter().map(|(name, value)| (name, value))));
        Ok(Self { json: json.map_err(anyhow::Error::from)?, fields })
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
        self.with_part(|part| part.serialize(serializer))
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

    pub fn data_json(&self) -> Vec<u8> {
        self.data.as_ref().map_or("null", |data| data.json.get()).into()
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

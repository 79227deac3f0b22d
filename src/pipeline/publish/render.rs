//! What a profile makes of an instance, and the JSON that subscribers get.

use std::{borrow::Cow, io::Write};

use super::{sandbox::Scope, xml};
use crate::{
    model::{Error, Markup, Object, Op, Profile, Result, nearest, text},
    pipeline::values::{Cell, Heading, Key, Rows, Snapshot},
};

pub enum Value<'a> {
    Cell(Cow<'a, Cell>),
    Rows(&'a Heading, &'a Rows),
}

pub struct Data<'a> {
    pub fields: Vec<(&'a str, Value<'a>)>,
    /// What is compared with the last publication, whatever the format.
    pub json: Vec<u8>,
}

pub fn no_such_field(name: &str, headings: &[Heading]) -> Error {
    let hint = nearest(name, Heading::fields(headings))
        .map_or("name a column or a child table, or write NAME=SQL".to_owned(), |near| {
            format!("did you mean '{near}'?")
        });
    Error::usage(format!("the object has no column or child '{}'", text::shorten(name, 140))).hint(hint)
}

fn whole(snapshot: &Snapshot) -> impl Iterator<Item = (&str, Value<'_>)> {
    let columns = snapshot.headings.iter().take(1).flat_map(Heading::names);
    let columns = columns.zip(snapshot.root()).map(|(name, cell)| (name, Value::Cell(Cow::Borrowed(cell))));
    columns.chain(snapshot.children().map(|(heading, rows)| (heading.table.as_str(), Value::Rows(heading, rows))))
}

impl<'a> Data<'a> {
    /// `None` if the profile's filter keeps the instance out.
    pub fn of<'s: 'a>(profile: &'a Profile, scope: &mut Scope<'s>) -> Result<Option<Self>> {
        if !scope.passes("its filter", profile.filter.as_deref())? {
            return Ok(None);
        }
        let snapshot = scope.snapshot;
        let mut fields: Vec<_> = whole(snapshot).filter(|_| profile.field.is_empty()).collect();
        for field in &profile.field {
            fields.push(match &field.sql {
                Some(sql) => {
                    (&field.name, Value::Cell(Cow::Owned(scope.value(&format!("field {}", field.name), sql)?)))
                }
                None => whole(snapshot)
                    .find(|(name, _)| name.eq_ignore_ascii_case(&field.name))
                    .ok_or_else(|| no_such_field(&field.name, &snapshot.headings))?,
            });
        }
        let fixed = profile.fixed.iter().map(|fixed| (fixed.name.as_str(), Cell::Text(fixed.value.clone())));
        fields.extend(fixed.map(|(name, cell)| (name, Value::Cell(Cow::Owned(cell)))));
        let mut json = Vec::with_capacity(256);
        write_object(&mut json, fields.iter().map(|(name, value)| (*name, value)), |json, value| match value {
            Value::Cell(cell) => write_cell(json, cell),
            Value::Rows(heading, rows) => {
                json.push(b'[');
                for (index, row) in rows.iter().enumerate() {
                    json.extend((index > 0).then_some(b','));
                    write_object(json, heading.names().zip(row), write_cell);
                }
                json.push(b']');
            }
        });
        Ok(Some(Self { fields, json }))
    }
}

// Writing to memory cannot fail.
fn write_cell(json: &mut Vec<u8>, cell: &Cell) {
    let _ = match cell {
        Cell::Blob(_) => write!(json, "\"{cell}\""),
        Cell::Real(number) if number.is_infinite() => write!(json, "{cell}"),
        plain => serde_json::to_writer(json, plain).map_err(Into::into),
    };
}

fn write_object<'a, T>(
    json: &mut Vec<u8>,
    members: impl Iterator<Item = (&'a str, T)>,
    write: impl Fn(&mut Vec<u8>, T),
) {
    json.push(b'{');
    for (index, (name, value)) in members.enumerate() {
        json.extend((index > 0).then_some(b','));
        let _ = serde_json::to_writer(&mut *json, name);
        json.push(b':');
        write(json, value);
    }
    json.push(b'}');
}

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

    pub fn render(&self) -> Vec<u8> {
        if self.profile.format == Markup::Xml {
            return xml::render(self).into_bytes();
        }
        // Names hold only letters, digits and `._-`, so they need no escaping.
        let Self { object, profile, op, version, data, .. } = self;
        let mut json =
            format!(r#"{{"object":"{}","profile":"{}","op":"{op}","key":"#, object.name, profile.name).into_bytes();
        write_object(&mut json, self.key_fields(), write_cell);
        let _ = write!(json, r#","version":{version},"data":"#);
        json.extend_from_slice(data.as_ref().map_or(b"null", |data| &data.json));
        json.push(b'}');
        json
    }
}

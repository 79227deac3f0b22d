//! A publisher's handler: turns a changed instance into a message for each subscriber that should hear of it.

mod render;
mod sandbox;
mod xml;

use std::collections::HashMap;

pub use render::no_such_field;
pub use sandbox::Sandbox;
use serde::{Deserialize, Serialize};

use self::render::{Data, Publication};
use super::{
    Work, extract,
    source::{PATIENT, Reader, SourceDb},
    values::{self, Cell, Key, Snapshot},
};
use crate::{
    engine::subscribers,
    model::{Effects, Error, Instance, Object, Op, Options, Profile, Result, Source, Subscriber, Verdict, text},
    store::Tx,
};

/// The payload of a publisher's message.
#[derive(Serialize, Deserialize)]
pub struct Change {
    pub object: String,
    pub key: Key,
    pub version: i64,
    /// False when it is here only for a backfill.
    pub changed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backfill: Option<String>,
    /// `None` once it is deleted or filtered out.
    pub data: Option<Snapshot>,
}

pub(super) fn serve(tx: &Tx, work: &mut Work) -> Result<()> {
    let (objects, profiles) = (tx.cached::<Object>()?, tx.cached::<Profile>()?);
    let mut audiences = Vec::new();
    for profile in profiles.iter() {
        audiences.push((profile, subscribers::active_for(tx, &profile.name)?));
    }
    audiences.retain(|(_, subscribers)| !subscribers.is_empty());
    let mut sandboxes = HashMap::<_, Sandbox>::new();
    work.each(tx, |tx, payload| {
        let change: Change = match serde_json::from_slice(payload) {
            Ok(change) => change,
            Err(error) => return Ok(Err(Verdict::rejected(format!("this is not an instance: {error}")))),
        };
        let mut effects = Effects::default();
        let Some(object) = objects.iter().find(|object| object.name == change.object) else { return Ok(Ok(effects)) };
        let mut scope = change.data.as_ref().map(|snapshot| sandboxes.entry(&object.name).or_default().on(snapshot));
        for (profile, subscribers) in audiences.iter().filter(|(profile, _)| profile.object == object.name) {
            let backfill = change.backfill.as_ref().filter(|name| subscribers.contains(name));
            if !change.changed && backfill.is_none() {
                continue;
            }
            let data = match scope.as_mut().map(|scope| Data::of(profile, scope)).transpose() {
                Ok(data) => data.flatten(),
                Err(error) => return Ok(Err(Verdict::failed(error.at(format_args!("profile {}", profile.name))))),
            };
            let last = tx.instance(&Instance::of_profile(&profile.name), &change.key.text())?;
            let hash = data.as_ref().map(|data| values::hash(&data.json));
            // Whoever has had it before must hear of a difference. The others need not hear of a backfill.
            let is_news = hash != last.hash && (change.changed || last.hash.is_some());
            let told: Vec<_> =
                subscribers.iter().filter(|name| is_news || (data.is_some() && Some(*name) == backfill)).collect();
            if told.is_empty() {
                continue;
            }
            let op = op(&last, data.is_some());
            let payload = Publication { object, profile, op, key: &change.key, version: change.version, data }.render();
            if payload.len() > text::MAX_PAYLOAD {
                let error = text::payload_too_large().hint("choose fewer fields");
                return Ok(Err(Verdict::rejected(error.at(format_args!("profile {}", profile.name)))));
            }
            for name in told {
                let (queue, key) = (Some(Subscriber::queue_name(name)), Some(change.key.lane(&object.name)));
                effects.messages.push((
                    Options { queue, key, kind: Some(profile.name.clone()), ..Options::default() },
                    payload.clone(),
                ));
            }
            effects.instances.push(Instance { version: change.version, hash, ..last });
        }
        Ok(Ok(effects))
    })
}

fn op(last: &Instance, exists: bool) -> Op {
    match (exists, &last.hash) {
        (false, _) => Op::Delete,
        (true, None) => Op::Create,
        (true, Some(_)) => Op::Update,
    }
}

/// What a subscriber would get if the instance were published now, or `None` if a filter keeps it out.
pub fn preview(tx: &Tx, profile: &Profile, key: &[String]) -> Result<Option<Vec<u8>>> {
    let object = tx.get::<Object>(&profile.object)?;
    let (db, columns) = (SourceDb::open(&tx.get::<Source>(&object.source)?, PATIENT)?.frozen()?, &object.layout.key);
    let parts: Vec<_> = match key {
        [all] if columns.len() > 1 => all.split(',').collect(),
        _ => key.iter().map(String::as_str).collect(),
    };
    if parts.len() != columns.len() {
        return Err(Error::usage(format!("the key of '{}' is ({})", object.name, columns.join(", ")))
            .hint("give a value for each"));
    }
    // A column with no type compares numbers only with numbers, so both readings are tried.
    let as_text: Vec<_> = parts.iter().map(|part| Cell::Text((*part).to_owned())).collect();
    let typed: Vec<_> =
        parts.iter().zip(&as_text).map(|(part, text)| serde_json::from_str(part).unwrap_or(text.clone())).collect();
    let mut reader = Reader::new(&db, &object.layout)?;
    let key = reader.find(columns, &as_text)?.or(reader.find(columns, &typed)?).ok_or_else(|| {
        Error::not_found(format!("table '{}' has no row with the key {}", object.layout.root, parts.join(",")))
            .hint(format!("give the value of {}", columns.join(", ")))
    })?;
    reader.prepare([&key].into_iter())?;
    let mut sandbox = Sandbox::default();
    let Some(snapshot) = extract::current(&reader, &mut sandbox, &object, &key)? else { return Ok(None) };
    let Some(data) = Data::of(profile, &mut sandbox.on(&snapshot))? else { return Ok(None) };
    let version = tx.instance(&Instance::of_object(&object.name), &key.text())?.version + 1;
    let op = op(&tx.instance(&Instance::of_profile(&profile.name), &key.text())?, true);
    Ok(Some(Publication { object: &object, profile, op, key: &key, version, data: Some(data) }.render()))
}

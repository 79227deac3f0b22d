//! A publisher's handler: turns a changed instance into a message for each subscriber that should hear of it.

mod failures;
mod publication;
mod xml;

use std::collections::HashMap;

pub use publication::no_such_field;

use self::{
    failures::ProfileLanes,
    publication::{Data, Publication},
};
use super::{
    extract, hosts,
    payloads::InstanceChange,
    sandbox::{Sandbox, Scope},
    service_batch::{Handled, ServiceBatch},
    source::{self, COMMAND_BUSY_TIMEOUT},
    values,
};
use crate::{
    engine::subscribers,
    model::{Effects, Error, Instance, Markup, Object, Op, Options, Profile, Result, Subscriber, Verdict, text},
    store::Tx,
};

pub(super) fn serve(tx: &Tx, work: &mut ServiceBatch) -> Result<()> {
    let objects = tx.cached::<Object>()?;
    let profiles = tx.cached::<Profile>()?;
    let mut audiences = Vec::new();
    for profile in profiles.iter() {
        audiences.push((profile, subscribers::active_for(tx, &profile.name)?));
    }
    audiences.retain(|(_, subscribers)| !subscribers.is_empty());
    let mut sandboxes = HashMap::<_, Sandbox>::new();
    let lanes = ProfileLanes::new(tx)?;
    work.each(tx, |tx, delivery| {
        let change: InstanceChange = match serde_json::from_slice(&delivery.payload) {
            Ok(change) => change,
            Err(error) => return Ok(Handled::NotDone(Verdict::rejected(format!("this is not an instance: {error}")))),
        };
        let mut effects = Effects::default();
        let Some(object) = objects.iter().find(|object| object.name == change.object) else {
            return Ok(Handled::Done(effects));
        };
        let mut scope = change.data.as_ref().map(|snapshot| sandboxes.entry(&object.name).or_default().on(snapshot));
        let is_shared = change.profile.is_none();
        for (profile, subscribers) in audiences.iter().filter(|(profile, _)| profile.object == object.name) {
            let is_addressed = is_shared || change.profile.as_ref() == Some(&profile.name);
            let is_backfill = change.backfill.as_ref().is_some_and(|name| subscribers.contains(name));
            if !is_addressed || !(change.changed || is_backfill) {
                continue;
            }
            if is_shared && lanes.is_behind(tx, profile, &change)? {
                lanes.add(tx, profile, &change, &mut effects)?;
                continue;
            }
            match publish(tx, object, profile, subscribers, &change, scope.as_mut())? {
                Handled::Done(own) => {
                    effects.messages.extend(own.messages);
                    effects.instances.extend(own.instances);
                }
                Handled::NotDone(_) if failures::is_superseded(tx, &change)? => {
                    if is_backfill {
                        failures::repeat_backfill(tx, object, &change, &mut effects)?;
                    }
                }
                Handled::NotDone(_) if is_shared => lanes.add(tx, profile, &change, &mut effects)?,
                failed => return Ok(failed),
            }
        }
        Ok(Handled::Done(effects))
    })
}

/// What one profile tells its subscribers of a change. `scope` has the instance, unless that is gone.
fn publish(
    tx: &Tx,
    object: &Object,
    profile: &Profile,
    subscribers: &[String],
    change: &InstanceChange,
    scope: Option<&mut Scope>,
) -> Result<Handled> {
    let in_profile = |error: Error| error.at(format_args!("profile {}", profile.name));
    let data = match scope.map(|scope| Data::of(profile, scope)) {
        None => None,
        Some(Ok(data)) => data,
        Some(Err(error)) => return Ok(Handled::NotDone(Verdict::failed(in_profile(error)))),
    };
    let last = tx.instance(&Instance::of_profile(&profile.name), &change.key.text())?;
    let hash = data.as_ref().map(|data| values::hash(data.json.get().as_bytes()));
    // A difference goes to every subscriber, unless a backfill is the first that the profile sees of the instance.
    let is_for_all = hash != last.hash && (change.changed || last.hash.is_some());
    let is_for_backfill = data.is_some() || (change.deletes && last.version > 0);
    let is_recipient = |name: &&String| is_for_all || (is_for_backfill && change.backfill.as_ref() == Some(*name));
    let recipients: Vec<_> = subscribers.iter().filter(is_recipient).collect();
    let mut effects = Effects::default();
    if recipients.is_empty() {
        return Ok(Handled::Done(effects));
    }
    let op = op(&last, data.is_some());
    let payload = render(&Publication { object, profile, op, key: &change.key, version: change.version, data })?;
    if payload.len() > text::MAX_PAYLOAD {
        let error = text::payload_too_large().hint("choose fewer fields");
        return Ok(Handled::NotDone(Verdict::rejected(in_profile(error))));
    }
    for name in recipients {
        let options = Options {
            queue: Some(Subscriber::queue_name(name)),
            key: Some(change.key.lane(&object.name)),
            kind: Some(profile.name.clone()),
            ..Options::default()
        };
        effects.messages.push((options, payload.clone()));
    }
    effects.instances.push(Instance { version: change.version, hash, ..last });
    Ok(Handled::Done(effects))
}

fn render(publication: &Publication) -> Result<Vec<u8>> {
    if publication.profile.format == Markup::Xml {
        Ok(xml::render(publication).into_bytes())
    } else {
        publication.to_json()
    }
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
    let db = source::open(&hosts::source_here(tx, &object.source)?, COMMAND_BUSY_TIMEOUT)?;
    db.begin_read()?;
    let columns = &object.layout.key;
    let parts: Vec<_> = match key {
        [all] if columns.len() > 1 => all.split(',').collect(),
        _ => key.iter().map(String::as_str).collect(),
    };
    if parts.len() != columns.len() {
        return Err(Error::usage(format!("the key of '{}' is ({})", object.name, columns.join(", ")))
            .hint("give a value for each"));
    }
    let mut reader = db.reader(&object.layout)?;
    let key = reader.find(&parts)?.ok_or_else(|| {
        Error::not_found(format!("table '{}' has no row with the key {}", object.layout.root, parts.join(",")))
            .hint(format!("give the value of {}", columns.join(", ")))
    })?;
    reader.prepare(&[&key])?;
    let mut sandbox = Sandbox::default();
    let Some(snapshot) = extract::current(&mut *reader, &mut sandbox, &object, &key)? else { return Ok(None) };
    let Some(data) = Data::of(profile, &mut sandbox.on(&snapshot))? else { return Ok(None) };
    let version = tx.instance(&Instance::of_object(&object.name), &key.text())?.version + 1;
    let op = op(&tx.instance(&Instance::of_profile(&profile.name), &key.text())?, true);
    Ok(Some(render(&Publication { object: &object, profile, op, key: &key, version, data: Some(data) })?))
}

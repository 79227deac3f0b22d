//! A publisher's handler: turns a changed instance into a message for each subscriber that should hear of it.

mod calculator;
mod failures;
mod publication;
mod xml;

use std::collections::{HashMap, hash_map::Entry};

use self::{
    calculator::Calculator,
    failures::ProfileLanes,
    publication::{Data, Publication},
};
use super::{
    definitions,
    expression::{Evaluated, Evaluator, Expression},
    instances::{self, Instances},
    open_sources::{OpenSources, Opened},
    payloads::InstanceChange,
    sandbox::Sandbox,
    service_batch::{Handled, ServiceBatch},
    source::{self, COMMAND_BUSY_TIMEOUT},
    values::{self, Snapshot},
};
use crate::{
    engine::subscribers::{self, Recipient},
    model::{
        Body, ChangeMark, Effects, Error, Instance, Markup, Object, Op, Options, Profile, Result, Source, SourceKind,
        Span, Subscriber, Verdict, text,
    },
    store::Tx,
};

/// How long a change waits when the server that evaluates its expressions is out of reach, which the poller reports.
const SOURCE_DOWN_WAIT: Span = Span(2000);

/// A profile that has subscribers.
struct Audience<'a> {
    object: &'a Object,
    profile: Profile,
    recipients: Vec<Recipient>,
}

pub(super) fn serve(tx: &Tx, sources: &mut OpenSources, work: &mut ServiceBatch) -> Result<()> {
    let (objects, all_sources) = (tx.cached::<Object>()?, tx.cached::<Source>()?);
    let changes: Vec<serde_json::Result<InstanceChange>> =
        work.waiting.iter().map(|delivery| serde_json::from_slice(&delivery.payload)).collect();
    let mut audiences = Vec::new();
    for object in objects.iter().filter(|object| changes.iter().flatten().any(|change| change.object == object.name)) {
        let stored = tx.cached::<Profile>()?;
        let own = stored.iter().filter(|profile| profile.object == object.name).cloned();
        for profile in own.chain([Profile::whole(&object.name)]) {
            audiences.push(Audience { object, recipients: subscribers::active_for(tx, &profile)?, profile });
        }
    }
    audiences.retain(|audience| !audience.recipients.is_empty());
    let is_server = |name: &&str| all_sources.iter().any(|one| one.name == *name && one.kind() == SourceKind::Server);
    let calculating = audiences.iter().filter(|audience| audience.profile.has_expressions());
    let servers: Vec<_> = calculating.map(|audience| audience.object.source.as_str()).filter(is_server).collect();
    sources.read(&all_sources, &servers, |servers| serve_with(tx, servers, &audiences, &changes, work))
}

/// `None` if it is a server's, which is out of reach.
fn evaluator<'a>(servers: &'a [Opened], audience: &Audience<'a>) -> Option<Box<dyn Evaluator + 'a>> {
    match servers.iter().find(|opened| opened.source.name == audience.object.source) {
        Some(server) if audience.profile.has_expressions() => {
            Some(instances::evaluator(server.db.as_deref().ok()?, &audience.object.layout))
        }
        _ => Some(Box::<Sandbox>::default()),
    }
}

fn serve_with(
    tx: &Tx,
    servers: &[Opened],
    audiences: &[Audience],
    changes: &[serde_json::Result<InstanceChange>],
    work: &mut ServiceBatch,
) -> Result<()> {
    let batch: Vec<_> = changes.iter().map(|change| change.as_ref().ok()).collect();
    let mut calculators = HashMap::new();
    let mut calculate = |index: usize, position: usize, instance: &Snapshot| {
        let audience = &audiences[index];
        let calculator = match calculators.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Calculator::new(&audience.profile, evaluator(servers, audience)?)),
        };
        calculator.get(&batch, position, instance).ok()
    };
    let lanes = ProfileLanes::new(tx)?;
    let mut changes = changes.iter().enumerate();
    work.each(tx, |tx, _| {
        let Some((position, Ok(change))) = changes.next() else {
            return Ok(Handled::NotDone(Verdict::rejected("this is not an instance")));
        };
        let mut effects = Effects::default();
        let is_shared = change.profile.is_none();
        for (index, audience) in audiences.iter().enumerate() {
            let Audience { object, profile, recipients } = audience;
            let is_addressed = object.name == change.object && (is_shared || change.profile == Some(profile.id()));
            let is_backfill = recipients.iter().any(|recipient| change.backfill.as_ref() == Some(&recipient.name));
            if !is_addressed || !(change.is_news_to(profile) || is_backfill) {
                continue;
            }
            if is_shared && lanes.is_behind(tx, profile, change)? {
                lanes.add(tx, profile, change, &mut effects)?;
                continue;
            }
            let values = change.data.as_ref().map_or(Some(Ok(None)), |instance| calculate(index, position, instance));
            let Some(values) = values else { return Ok(Handled::NotDone(Verdict::Deferred(SOURCE_DOWN_WAIT))) };
            match publish(tx, audience, change, values)? {
                Handled::Done(own) => {
                    effects.messages.extend(own.messages);
                    effects.instances.extend(own.instances);
                }
                Handled::NotDone(_) if failures::is_superseded(tx, change)? => {
                    if is_backfill {
                        failures::repeat_backfill(tx, object, change, &mut effects)?;
                    }
                }
                Handled::NotDone(_) if is_shared => lanes.add(tx, profile, change, &mut effects)?,
                failed => return Ok(failed),
            }
        }
        Ok(Handled::Done(effects))
    })
}

/// What one profile tells its subscribers of a change.
fn publish(tx: &Tx, audience: &Audience, change: &InstanceChange, values: Evaluated) -> Result<Handled> {
    let Audience { object, profile, recipients } = audience;
    let in_profile = |error: Error| error.at(format_args!("profile {}", profile.name));
    let data = match values {
        Ok(values) => change.data.as_ref().zip(values).map(|(instance, values)| Data::of(profile, instance, values)),
        Err(error) => return Ok(Handled::NotDone(Verdict::failed(in_profile(error)))),
    };
    let data = data.transpose()?;
    let last = tx.instance(&Instance::of_profile(profile), &change.key.text())?;
    let hash = data.as_ref().map(|data| values::hash(data.json.get().as_bytes()));
    // Subscribers may hold an instance from before the object. With a filter, its key may be none of their business.
    let is_plain_deletion = change.changed && change.data.is_none() && profile.filter.is_none();
    // A difference goes to every subscriber, unless a backfill is the first that the profile sees of the instance.
    let is_for_all = is_plain_deletion || (hash != last.hash && (change.is_news_to(profile) || last.hash.is_some()));
    let is_for_backfill = data.is_some() || (change.deletes && last.version > 0);
    let is_told = |one: &&Recipient| is_for_all || (is_for_backfill && change.backfill.as_ref() == Some(&one.name));
    let op = op(&last, data.is_some());
    let publication = Publication { object, profile, op, key: &change.key, version: change.version, data };
    let mut effects = Effects::default();
    for Recipient { name, body, is_http } in recipients.iter().filter(is_told) {
        let payload = render(&publication, *body)?;
        if payload.len() > text::MAX_PAYLOAD {
            let error = text::payload_too_large().hint("choose fewer fields");
            return Ok(Handled::NotDone(Verdict::rejected(in_profile(error))));
        }
        let mark = || ChangeMark {
            key: publication.key_fields().map(|(column, cell)| (column.to_owned(), cell.to_string())).collect(),
            is_bare_delete: op == Op::Delete && *body == Body::Data,
        };
        let options = Options {
            queue: Some(Subscriber::queue_name(name)),
            key: Some(change.key.lane(&object.name)),
            kind: Some(profile.name.clone()),
            change: is_http.then(mark),
            ..Options::default()
        };
        effects.messages.push((options, payload));
    }
    if !effects.messages.is_empty() {
        effects.instances.push(Instance { version: change.version, hash, ..last });
    }
    Ok(Handled::Done(effects))
}

fn render(publication: &Publication, body: Body) -> Result<Vec<u8>> {
    match (publication.profile.format, body) {
        (Markup::Xml, _) => Ok(xml::render(publication, body).into_bytes()),
        (Markup::Json, Body::Message) => publication.to_json(),
        (Markup::Json, Body::Data) => Ok(publication.data_json()),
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
    let db = source::open(&definitions::source_here(tx, &object.source)?, COMMAND_BUSY_TIMEOUT)?;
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
    let key = db.reader(&object.layout)?.find(&parts)?.ok_or_else(|| {
        Error::not_found(format!("table '{}' has no row with the key {}", object.layout.root, parts.join(",")))
            .hint(format!("give the value of {}", columns.join(", ")))
    })?;
    let Some(instance) = Instances::new(&*db, &object, &[&key])?.get(&key)? else { return Ok(None) };
    let expressions = Expression::all_of(profile, &instance.headings);
    let values = instances::evaluator(&*db, &object.layout).evaluate(&expressions, &[&instance])?.pop();
    let Some(values) = values.transpose()?.flatten() else { return Ok(None) };
    let data = Some(Data::of(profile, &instance, values)?);
    let version = tx.instance(&Instance::of_object(&object.name), &key.text())?.version + 1;
    let op = op(&tx.instance(&Instance::of_profile(profile), &key.text())?, true);
    render(&Publication { object: &object, profile, op, key: &key, version, data }, Body::Message).map(Some)
}

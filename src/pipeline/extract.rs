//! An event service's handler: reads each instance that may have changed, and passes on those that have.

use std::{collections::HashMap, time::Duration};

use super::{
    fan_out,
    payloads::{ExtractRequest, InstanceChange},
    sandbox::Sandbox,
    service_batch::{Handled, ServiceBatch},
    source::{Reader, SourceDb},
    unreadable::Unreadable,
    values::{Key, Snapshot},
};
use crate::{
    engine::services::{self, Dispatch},
    intake::Intake,
    model::{Effects, Instance, Object, Options, Result, ServiceKind, Source, Verdict},
    store::Tx,
};

/// A source that stays locked for longer has its messages retried, so that the others go on.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

/// Adds requests to the queue of an event service.
pub fn enqueue(tx: &Tx, service: &str, requests: &[ExtractRequest]) -> Result<()> {
    let dispatch = Dispatch::new(tx, ServiceKind::Event)?;
    let has_failures = dispatch.has_held_lanes(tx)?;
    let mut intake = Intake::internal(tx);
    let mut heads = Vec::new();
    for request in requests {
        let (options, payload) = message(tx, &dispatch, service, request)?;
        if has_failures && let Some(lane) = &options.key {
            heads.extend(dispatch.head_of(tx, lane)?);
        }
        intake.add(&options, payload)?;
    }
    // The change may be the correction of what made an earlier request fail.
    services::retry_failed(tx, &heads)
}

/// A request as a message for an event service.
pub fn message(tx: &Tx, dispatch: &Dispatch, service: &str, request: &ExtractRequest) -> Result<(Options, Vec<u8>)> {
    let lane = request.key.lane(&request.object);
    let queue = dispatch.queue_for(tx, service, &lane)?;
    let payload = serde_json::to_vec(request).map_err(anyhow::Error::from)?;
    Ok((Options { queue: Some(queue), key: Some(lane), ..Options::default() }, payload))
}

/// An instance, unless it is gone or its object's filter keeps it out.
pub fn current(reader: &Reader, sandbox: &mut Sandbox, object: &Object, key: &Key) -> Result<Option<Snapshot>> {
    let Some(snapshot) = reader.read(key)? else { return Ok(None) };
    let passes = sandbox.on(&snapshot).passes("the object's filter", object.filter.as_deref())?;
    Ok(if passes { Some(snapshot) } else { None })
}

pub(super) fn serve(tx: &Tx, work: &mut ServiceBatch) -> Result<()> {
    let objects = tx.cached::<Object>()?;
    let dispatch = Dispatch::new(tx, ServiceKind::Publisher)?;
    let object_of = |request: &ExtractRequest| objects.iter().find(|object| object.name == request.object);
    let requests: Vec<ExtractRequest> =
        work.waiting.iter().filter_map(|delivery| serde_json::from_slice(&delivery.payload).ok()).collect();
    let needed: Vec<_> =
        objects.iter().filter(|object| requests.iter().any(|request| request.object == object.name)).collect();
    // A source that cannot be opened or read fails only its own messages, so each error is kept for them.
    let mut sources = HashMap::new();
    for source in
        tx.cached::<Source>()?.iter().filter(|source| needed.iter().any(|object| object.source == source.name))
    {
        sources.insert(source.name.clone(), SourceDb::open(source, BUSY_TIMEOUT).and_then(SourceDb::hold_snapshot));
    }
    let mut readers = HashMap::new();
    for object in needed {
        let reader = match sources.get(&object.source) {
            Some(Ok(db)) => prepared_reader(db, object, &requests).map_err(Unreadable::of_tables),
            Some(Err(error)) => Err(Unreadable::Source(error.to_string())),
            None => continue,
        };
        readers.insert(&object.name, (reader, Sandbox::default()));
    }
    work.each(tx, |tx, delivery| {
        let request: ExtractRequest = match serde_json::from_slice(&delivery.payload) {
            Ok(request) => request,
            Err(error) => {
                return match serde_json::from_slice(&delivery.payload) {
                    Ok(request) => fan_out::serve(tx, delivery, request, BUSY_TIMEOUT),
                    Err(_) => Ok(Handled::NotDone(Verdict::rejected(format!("this is not an event: {error}")))),
                };
            }
        };
        // The events of an object that has been deleted concern nobody.
        let Some((object, (reader, sandbox))) = object_of(&request).zip(readers.get_mut(&request.object)) else {
            return Ok(Handled::Done(Effects::default()));
        };
        let reader = match reader {
            Ok(reader) => reader,
            Err(unreadable) => return Ok(Handled::NotDone(unreadable.verdict(tx, object, delivery)?)),
        };
        Ok(match current(reader, sandbox, object, &request.key) {
            Ok(snapshot) => Handled::Done(compare(tx, &dispatch, object, request, snapshot)?),
            Err(refusal) if refusal.is_refusal() => Handled::NotDone(Verdict::rejected(refusal)),
            Err(error) => Handled::NotDone(Unreadable::of_tables(error).verdict(tx, object, delivery)?),
        })
    })
}

/// A reader that is ready for those of `requests` that are about `object`.
fn prepared_reader<'a>(db: &'a SourceDb, object: &'a Object, requests: &[ExtractRequest]) -> Result<Reader<'a>> {
    let mut reader = Reader::new(db, &object.layout)?;
    reader.prepare(requests.iter().filter(|request| request.object == object.name).map(|request| &request.key))?;
    Ok(reader)
}

/// Passes an instance on to its publisher if it differs from its last version, or is wanted for a backfill.
fn compare(
    tx: &Tx,
    dispatch: &Dispatch,
    object: &Object,
    request: ExtractRequest,
    data: Option<Snapshot>,
) -> Result<Effects> {
    let ExtractRequest { key, backfill, deletes, .. } = request;
    let last = tx.instance(&Instance::of_object(&object.name), &key.text())?;
    let hash = data.as_ref().map(Snapshot::hash);
    // An instance's first event counts as a change, since no subscriber has heard of the instance yet.
    // Where columns are excluded it does not, since the event may be about those alone.
    let is_first_event = last.version == 0 && hash.is_some() && backfill.is_none();
    let changed = hash != last.hash || (is_first_event && !object.layout.has_exclusions());
    let is_wanted = backfill.is_some() && (data.is_some() || deletes);
    if !changed && !is_wanted {
        return Ok(Effects::default());
    }
    let version = last.version + 1;
    let lane = key.lane(&object.name);
    let queue = Some(dispatch.queue_for(tx, &services::for_object(tx, &object.name)?, &lane)?);
    let change =
        InstanceChange { object: object.name.clone(), key, version, changed, backfill, deletes, profile: None, data };
    let payload = serde_json::to_vec(&change).map_err(anyhow::Error::from)?;
    let message = (Options { queue, key: Some(lane), ..Options::default() }, payload);
    Ok(Effects { messages: vec![message], instances: vec![Instance { version, hash, ..last }], ..Effects::default() })
}

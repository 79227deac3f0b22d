//! An event service's handler: reads each instance that may have changed, and passes on those that have.

use std::{collections::HashMap, time::Duration};

use super::{
    fan_out,
    payloads::{ExtractRequest, InstanceChange},
    sandbox::Sandbox,
    service_batch::{Handled, ServiceBatch},
    source::{Reader, SourceDb},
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
    let mut intake = Intake::internal(tx);
    for request in requests {
        let lane = request.key.lane(&request.object);
        let options =
            Options { queue: Some(dispatch.queue_for(tx, service, &lane)?), key: Some(lane), ..Options::default() };
        intake.add(&options, serde_json::to_vec(request).map_err(anyhow::Error::from)?)?;
    }
    Ok(())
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
            Some(Ok(db)) => prepared_reader(db, object, &requests).map_err(Verdict::failed),
            Some(Err(error)) => Err(Verdict::failed(error)),
            None => continue,
        };
        readers.insert(&object.name, (reader, Sandbox::default()));
    }
    work.each(tx, |tx, payload| {
        let request: ExtractRequest = match serde_json::from_slice(payload) {
            Ok(request) => request,
            Err(error) => {
                return match serde_json::from_slice(payload) {
                    Ok(request) => fan_out::serve(tx, request, BUSY_TIMEOUT),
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
            Err(failed) => return Ok(Handled::NotDone(failed.clone())),
        };
        Ok(match current(reader, sandbox, object, &request.key) {
            Ok(snapshot) => Handled::Done(compare(tx, &dispatch, object, request, snapshot)?),
            Err(refusal) if refusal.is_refusal() => Handled::NotDone(Verdict::rejected(refusal)),
            Err(error) => Handled::NotDone(Verdict::failed(error)),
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
    let ExtractRequest { key, backfill, .. } = request;
    let last = tx.instance(&Instance::of_object(&object.name), &key.text())?;
    let hash = data.as_ref().map(Snapshot::hash);
    // An instance's first event counts as a change, since no subscriber has heard of the instance yet.
    // Where columns are excluded it does not, since the event may be about those alone.
    let is_first_event = last.version == 0 && hash.is_some() && backfill.is_none();
    let changed = hash != last.hash || (is_first_event && !object.layout.has_exclusions());
    if !changed && (backfill.is_none() || data.is_none()) {
        return Ok(Effects::default());
    }
    let version = last.version + 1;
    let lane = key.lane(&object.name);
    let queue = Some(dispatch.queue_for(tx, &services::for_object(tx, &object.name)?, &lane)?);
    let change = InstanceChange { object: object.name.clone(), key, version, changed, backfill, data };
    let payload = serde_json::to_vec(&change).map_err(anyhow::Error::from)?;
    let message = (Options { queue, key: Some(lane), ..Options::default() }, payload);
    Ok(Effects { messages: vec![message], instances: vec![Instance { version, hash, ..last }], generation: None })
}

//! An event service's handler: reads each instance that may have changed, and passes on those that have.

use std::{collections::HashMap, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    Work,
    publish::{Change, Sandbox},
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
const PATIENCE: Duration = Duration::from_secs(2);

/// The payload of an event service's message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub object: String,
    pub key: Key,
    /// A subscriber that is to get the instance even if it has not changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backfill: Option<String>,
}

/// Adds requests to the queue of an event service.
pub fn enqueue(tx: &Tx, service: &str, requests: &[Request]) -> Result<()> {
    let (dispatch, mut intake) = (Dispatch::new(tx, ServiceKind::Event)?, Intake::internal(tx));
    for request in requests {
        let lane = request.key.lane(&request.object);
        let options =
            Options { queue: Some(dispatch.queue_for(tx, service, &lane)?), key: Some(lane), ..Options::default() };
        intake.add(&options, serde_json::to_vec(request).map_err(anyhow::Error::from)?)?;
    }
    intake.finish()
}

/// An instance, unless it is gone or its object's filter keeps it out.
pub fn current(reader: &Reader, sandbox: &mut Sandbox, object: &Object, key: &Key) -> Result<Option<Snapshot>> {
    let Some(snapshot) = reader.read(key)? else { return Ok(None) };
    Ok(sandbox.on(&snapshot).passes("the object's filter", object.filter.as_deref())?.then_some(snapshot))
}

pub(super) fn serve(tx: &Tx, work: &mut Work) -> Result<()> {
    let (objects, dispatch) = (tx.cached::<Object>()?, Dispatch::new(tx, ServiceKind::Publisher)?);
    let object_of = |request: &Request| objects.iter().find(|object| object.name == request.object);
    let requests: Vec<Request> =
        work.left.iter().filter_map(|delivery| serde_json::from_slice(&delivery.payload).ok()).collect();
    let needed: Vec<_> =
        objects.iter().filter(|object| requests.iter().any(|request| request.object == object.name)).collect();
    let mut sources = HashMap::new();
    for source in
        tx.cached::<Source>()?.iter().filter(|source| needed.iter().any(|object| object.source == source.name))
    {
        sources.insert(source.name.clone(), SourceDb::open(source, PATIENCE).and_then(SourceDb::frozen));
    }
    let mut readers = HashMap::new();
    for (object, db) in needed.iter().filter_map(|object| Some((object, sources.get(&object.source)?))) {
        let reader =
            db.as_ref().map_err(Clone::clone).and_then(|db| Reader::new(db, &object.layout)).and_then(|mut reader| {
                reader.prepare(
                    requests.iter().filter(|request| request.object == object.name).map(|request| &request.key),
                )?;
                Ok((reader, Sandbox::default()))
            });
        readers.insert(&object.name, reader);
    }
    work.each(tx, |tx, payload| {
        let request: Request = match serde_json::from_slice(payload) {
            Ok(request) => request,
            Err(error) => return Ok(Err(Verdict::rejected(format!("this is not an event: {error}")))),
        };
        // The events of an object that has been deleted concern nobody.
        let Some((object, reader)) = object_of(&request).zip(readers.get_mut(&request.object)) else {
            return Ok(Ok(Effects::default()));
        };
        match reader.as_mut().map(|(reader, sandbox)| current(reader, sandbox, object, &request.key)) {
            Ok(Ok(snapshot)) => compare(tx, &dispatch, object, request, snapshot).map(Ok),
            Ok(Err(refusal)) if refusal.is_refusal() => Ok(Err(Verdict::rejected(refusal))),
            Ok(Err(error)) => Ok(Err(Verdict::failed(error))),
            Err(error) => Ok(Err(Verdict::failed(error))),
        }
    })
}

fn compare(tx: &Tx, dispatch: &Dispatch, object: &Object, request: Request, data: Option<Snapshot>) -> Result<Effects> {
    let Request { key, backfill, .. } = request;
    let (last, hash) =
        (tx.instance(&Instance::of_object(&object.name), &key.text())?, data.as_ref().map(Snapshot::hash));
    // An instance's first event is news even if it changed nothing, since nobody has heard of the instance.
    let changed = hash != last.hash || (last.version == 0 && hash.is_some() && backfill.is_none());
    if !changed && (backfill.is_none() || data.is_none()) {
        return Ok(Effects::default());
    }
    let (version, lane) = (last.version + 1, key.lane(&object.name));
    let queue = Some(dispatch.queue_for(tx, &services::for_object(tx, &object.name)?, &lane)?);
    let change = Change { object: object.name.clone(), key, version, changed, backfill, data };
    let payload = serde_json::to_vec(&change).map_err(anyhow::Error::from)?;
    let message = (Options { queue, key: Some(lane), ..Options::default() }, payload);
    Ok(Effects { messages: vec![message], instances: vec![Instance { version, hash, ..last }], generation: None })
}

//! An event service's handler: reads each instance that may have changed, and passes on those that have.

use std::collections::HashMap;

use super::{
    fan_out,
    instances::Instances,
    open_sources::{OpenSources, Opened},
    payloads::{ExtractRequest, HoldersRequest, InstanceChange},
    service_batch::{Handled, ServiceBatch},
    unreadable::Unreadable,
    values::Snapshot,
};
use crate::{
    engine::{
        operator,
        services::{self, Dispatch},
    },
    intake::Intake,
    model::{Effects, Instance, Object, Options, Result, ServiceKind, Source, Verdict},
    store::Tx,
};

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
    operator::retry_failed(tx, &heads)
}

/// A request as a message for an event service.
pub fn message(tx: &Tx, dispatch: &Dispatch, service: &str, request: &ExtractRequest) -> Result<(Options, Vec<u8>)> {
    let lane = request.key.lane(&request.object);
    let queue = dispatch.queue_for(tx, service, &lane)?;
    let payload = serde_json::to_vec(request).map_err(anyhow::Error::from)?;
    Ok((Options { queue: Some(queue), key: Some(lane), ..Options::default() }, payload))
}

pub(super) fn serve(tx: &Tx, sources: &mut OpenSources, work: &mut ServiceBatch) -> Result<()> {
    let mut requests = Vec::<ExtractRequest>::new();
    let mut searches = Vec::<HoldersRequest>::new();
    for delivery in &work.waiting {
        match serde_json::from_slice(&delivery.payload) {
            Ok(request) => requests.push(request),
            Err(_) => searches.extend(serde_json::from_slice(&delivery.payload)),
        }
    }
    let objects = tx.cached::<Object>()?;
    let is_needed = |object: &&Object| {
        requests.iter().any(|request| request.object == object.name)
            || searches.iter().any(|search| search.object == object.name)
    };
    let needed: Vec<_> = objects.iter().filter(is_needed).collect();
    let names: Vec<_> = needed.iter().map(|object| object.source.as_str()).collect();
    sources.read(&tx.cached::<Source>()?, &names, |opened| serve_from(tx, opened, &needed, &requests, work))
}

fn serve_from(
    tx: &Tx,
    sources: &[Opened],
    objects: &[&Object],
    requests: &[ExtractRequest],
    work: &mut ServiceBatch,
) -> Result<()> {
    let dispatch = Dispatch::new(tx, ServiceKind::Publisher)?;
    // The events of an object that has been deleted concern nobody.
    let find = |name: &str| {
        let object = *objects.iter().find(|object| object.name == name)?;
        let opened = sources.iter().find(|opened| opened.source.name == object.source)?;
        Some((object, opened.db.as_deref()))
    };
    let mut readers = HashMap::new();

    work.each(tx, |tx, delivery| {
        let request: ExtractRequest = match serde_json::from_slice(&delivery.payload) {
            Ok(request) => request,
            Err(error) => {
                let Ok(search) = serde_json::from_slice::<HoldersRequest>(&delivery.payload) else {
                    return Ok(Handled::NotDone(Verdict::rejected(format!("this is not an event: {error}"))));
                };
                return match find(&search.object) {
                    None => Ok(Handled::Done(Effects::default())),
                    Some((object, Ok(db))) => fan_out::serve(tx, delivery, db, object, search),
                    Some((_, Err(error))) => Ok(Handled::NotDone(Verdict::failed(error))),
                };
            }
        };
        let Some((object, db)) = find(&request.object) else { return Ok(Handled::Done(Effects::default())) };
        let instances = readers.entry(&object.name).or_insert_with(|| {
            let own = requests.iter().filter(|request| request.object == object.name);
            let keys: Vec<_> = own.map(|request| &request.key).collect();
            match db {
                Ok(db) => Instances::new(db, object, &keys).map_err(Unreadable::of_tables),
                Err(error) => Err(Unreadable::Source(error.to_string())),
            }
        });
        let instances = match instances {
            Ok(instances) => instances,
            Err(unreadable) => return Ok(Handled::NotDone(unreadable.verdict(tx, object, delivery)?)),
        };
        Ok(match instances.get(&request.key) {
            Ok(snapshot) => Handled::Done(compare(tx, &dispatch, object, request, snapshot)?),
            Err(refusal) if refusal.is_refusal() => Handled::NotDone(Verdict::rejected(refusal)),
            Err(error) => Handled::NotDone(Unreadable::of_tables(error).verdict(tx, object, delivery)?),
        })
    })
}

/// Passes an instance on to its publisher if it differs from its last version, or is wanted in any case.
fn compare(
    tx: &Tx,
    dispatch: &Dispatch,
    object: &Object,
    request: ExtractRequest,
    data: Option<Snapshot>,
) -> Result<Effects> {
    let ExtractRequest { key, backfill, deletes, refresh, .. } = request;
    let last = tx.instance(&Instance::of_object(&object.name), &key.text())?;
    let hash = data.as_ref().map(Snapshot::hash);
    // An instance's first event counts as a change, since no subscriber has heard of the instance yet.
    // Where some columns are not published it does not, since the event may be about those alone.
    let is_first_event = last.version == 0 && hash.is_some() && backfill.is_none() && refresh.is_none();
    let changed = hash != last.hash || (is_first_event && !object.layout.has_unpublished_columns());
    let is_wanted = (backfill.is_some() || refresh.is_some()) && (data.is_some() || deletes);
    if !changed && !is_wanted {
        return Ok(Effects::default());
    }
    let version = last.version + 1;
    let lane = key.lane(&object.name);
    let queue = Some(dispatch.queue_for(tx, &services::for_object(tx, &object.name)?, &lane)?);
    let change = InstanceChange {
        object: object.name.clone(),
        key,
        version,
        changed,
        backfill,
        deletes,
        refresh,
        profile: None,
        data,
    };
    let payload = serde_json::to_vec(&change).map_err(anyhow::Error::from)?;
    let message = (Options { queue, key: Some(lane), ..Options::default() }, payload);
    Ok(Effects { messages: vec![message], instances: vec![Instance { version, hash, ..last }], ..Effects::default() })
}

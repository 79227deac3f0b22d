//! An event service's handler: reads each instance that may have changed, and passes on those that have.

use std::{collections::HashMap, time::Duration};

use super::{
    payloads::{ExtractRequest, InstanceChange},
    sandbox::Sandbox,
    service_batch::{Handled, ServiceBatch},
    source::{Reader, SourceDb},
    values::{Key, Snapshot},
};
use crate::{
    engine::services::{self, Dispatch},
    intake::Intake,
    model::{
        Delivery, Effects, Error, ErrorKind, Instance, Object, Options, Result, ServiceKind, Source, SourceState,
        Verdict,
    },
    store::Tx,
};

/// A source that stays locked for longer has its messages retried, so that the others go on.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

/// How often a message is tried while its tables do not fit the object and no fault of the source says why.
/// The poller has that long to notice a migration.
const UNEXPLAINED_TRIES: u32 = 3;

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
            Err(error) => return Ok(Handled::NotDone(Verdict::rejected(format!("this is not an event: {error}")))),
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

/// Why an object's instances cannot be read.
enum Unreadable {
    /// The file is missing or locked, which the poller reports.
    Source(String),
    /// A table or a column is missing, as it may be in the middle of a migration.
    Schema(String),
    /// SQLite cannot give the rows, as when a generated column needs a function that only the application has.
    Rows(String),
}

impl Unreadable {
    fn of_tables(error: Error) -> Self {
        if error.kind == ErrorKind::SourceLocked {
            Self::Source(error.to_string())
        } else if error.is_refusal() {
            Self::Schema(error.to_string())
        } else {
            Self::Rows(error.to_string())
        }
    }

    /// A message is retried for ever only while something else tells people of the trouble.
    fn verdict(&self, tx: &Tx, object: &Object, delivery: &Delivery) -> Result<Verdict> {
        let rejected = |error| Verdict::rejected(format!("object {} cannot be read: {error}", object.name));
        match self {
            Self::Source(error) => Ok(Verdict::failed(error)),
            Self::Rows(error) => Ok(rejected(error)),
            Self::Schema(error) => {
                let is_reported = tx.find::<SourceState>(&object.source)?.is_some_and(|state| state.fault.is_some());
                let is_detached = tx.get::<Source>(&object.source)?.detached;
                if is_reported || is_detached || delivery.message.slot.failures + 1 < UNEXPLAINED_TRIES {
                    Ok(Verdict::failed(error))
                } else {
                    Ok(rejected(error))
                }
            }
        }
    }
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
    let changed = hash != last.hash || (last.version == 0 && hash.is_some() && backfill.is_none());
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

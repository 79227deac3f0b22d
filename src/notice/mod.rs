//! Tells people what happened to queues. A notice is a message in `qlane.notices`, written in the
//! transaction of its cause, so it is as durable as the cause itself.

pub mod alerts;
mod wording;

pub use wording::Wording;

use crate::{
    intake::Intake,
    model::{
        Burst, Document, Incident, IncidentKind, MessageId, NOTICES_QUEUE, Notice, Options, Queue, Result, Target,
        Timestamp, Watch, text,
    },
    store::Tx,
};

/// Records an incident, and tells each watch of the queue that `hears` it, under the kind that it
/// hears it as.
pub fn raise(
    tx: &Tx,
    queue: &Queue,
    incident: &Incident,
    hears: impl Fn(&[IncidentKind]) -> Option<IncidentKind>,
) -> Result<()> {
    if queue.is_notices() && incident.event == IncidentKind::Empty {
        return Ok(());
    }
    tx.add_to_trail(incident)?;
    let watches = tx.cached::<Watch>()?;
    let mut told = Vec::new();
    for watch in watches.iter().filter(|watch| watch.subject.covers(queue)) {
        // A name and a glob may both lead to one target, and one failure makes one notice.
        if let Some(event) = hears(&watch.on).filter(|_| !told.contains(&&watch.target)) {
            told.push(&watch.target);
            tell(tx, watch, Incident { event, ..incident.clone() })?;
        }
    }
    Ok(())
}

/// The first incident goes out at once. Those that follow within the watch's period gather in one
/// delayed notice.
fn tell(tx: &Tx, watch: &Watch, mut incident: Incident) -> Result<()> {
    let kind = if incident.event == IncidentKind::Hold { IncidentKind::Error } else { incident.event };
    let name = format!("{} / {} / {kind}", watch.name(), incident.queue);
    let in_period =
        |burst: &Burst| burst.quiet_until > tx.now && burst.quiet_until <= tx.now + watch.every + watch.every;
    let burst = tx.find::<Burst>(&name)?.filter(in_period);
    let gathering =
        burst.as_ref().and_then(|burst| burst.gathering).map(|id| tx.find_message(id)).transpose()?.flatten();
    if let Some(message) = gathering.filter(|message| message.slot.band.is_pending() && message.slot.attempts == 0)
        && let Ok(earlier) = serde_json::from_slice::<Notice>(&tx.payload(message.id())?)
    {
        incident.count += earlier.incident.count;
        return tx.set_payload(message.id(), &payload(&watch.target, incident)?);
    }
    let due = burst.map(|burst| burst.quiet_until);
    let id = send(tx, &name, &watch.target, incident, due)?;
    tx.save(&Burst { name, quiet_until: due.unwrap_or(tx.now) + watch.every, gathering: due.map(|_| id) })
}

/// Notices that share a `lane` arrive in order.
fn send(tx: &Tx, lane: &str, target: &Target, incident: Incident, at: Option<Timestamp>) -> Result<MessageId> {
    let (queue, kind) = (Some(NOTICES_QUEUE.to_owned()), Some(incident.event.to_string()));
    let options = Options { queue, key: Some(text::bounded_key(lane)), kind, at, ..Options::default() };
    Ok(Intake::internal(tx).add_one(&options, payload(target, incident)?)?.id)
}

fn payload(target: &Target, incident: Incident) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec(&Notice { incident, target: target.clone() }).map_err(anyhow::Error::from)?)
}

/// Deletes a watch with what it remembers. Notices that it has raised still go out.
pub fn forget_watch(tx: &Tx, watch: &Watch) -> Result<()> {
    let prefix = format!("{} / ", watch.name());
    for burst in tx.list::<Burst>()?.iter().filter(|burst| burst.name.starts_with(&prefix)) {
        tx.remove::<Burst>(&burst.name)?;
    }
    tx.remove::<Watch>(&watch.name())
}

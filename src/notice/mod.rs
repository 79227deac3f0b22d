//! Tells people what happened to queues. A notice is a message in `qlane.notices`, written in the
//! transaction of its cause, so it is as durable as the cause itself.

pub mod alerts;
mod wording;

use sha2::{Digest, Sha256};
pub use wording::Wording;

use crate::{
    intake::Intake,
    model::{
        Burst, Document, Incident, IncidentKind, Message, MessageId, NOTICES_QUEUE, Notice, Options, Queue, Result,
        Target, Timestamp, Watch, text,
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

/// The notices of recovery that have not gone out yet, and that this incident makes untrue. The
/// caller must cancel them, or a watcher's last word on a broken queue would be that it works.
pub fn outdated_recoveries(tx: &Tx, queue: &Queue, incident: &Incident) -> Result<Vec<Message>> {
    let (watches, mut outdated) = (tx.cached::<Watch>()?, Vec::new());
    let is_trouble = matches!(incident.event, IncidentKind::Error | IncidentKind::Hold | IncidentKind::Retry);
    let tells_of_both = |watch: &&Watch| {
        is_trouble && watch.on.contains(&IncidentKind::Recovered) && incident.heard_as(&watch.on).is_some()
    };
    for watch in watches.iter().filter(tells_of_both).filter(|watch| watch.subject.covers(queue)) {
        let name = burst_name(watch, &incident.queue, IncidentKind::Recovered);
        if let Some(message) = gathering(tx, tx.find::<Burst>(&name)?.as_ref())? {
            tx.remove::<Burst>(&name)?;
            outdated.push(message);
        }
    }
    Ok(outdated)
}

fn burst_name(watch: &Watch, queue: &str, kind: IncidentKind) -> String {
    format!("{} / {queue} / {kind}", watch.name())
}

/// A burst's delayed notice, while it can still be changed.
fn gathering(tx: &Tx, burst: Option<&Burst>) -> Result<Option<Message>> {
    let message = burst.and_then(|burst| burst.gathering).map(|id| tx.find_message(id)).transpose()?.flatten();
    Ok(message.filter(|message| message.slot.band.is_pending() && message.slot.attempts == 0))
}

/// The first incident goes out at once. Those that follow within the watch's period gather in one
/// delayed notice.
fn tell(tx: &Tx, watch: &Watch, mut incident: Incident) -> Result<()> {
    use IncidentKind::{Error, Hold, Recovered, Retry};
    let kind = if incident.event == Hold { Error } else { incident.event };
    let name = burst_name(watch, &incident.queue, kind);
    let in_period =
        |burst: &Burst| burst.quiet_until > tx.now && burst.quiet_until <= tx.now + watch.every + watch.every;
    let burst = tx.find::<Burst>(&name)?.filter(in_period);
    if let Some(message) = gathering(tx, burst.as_ref())?
        && let Ok(Notice { incident: earlier, .. }) = serde_json::from_slice(&tx.payload(message.id())?)
    {
        let count = incident.count + earlier.count;
        // A hold needs a person, so a later failure that holds nothing does not hide it.
        incident = if earlier.holds && !incident.holds { earlier } else { incident };
        return tx.set_payload(message.id(), &payload(&watch.target, Incident { count, ..incident })?);
    }
    let mut due = burst.map(|burst| burst.quiet_until);
    // A recovery comes after the notices of what it has recovered from.
    for trouble in [Error, Retry].into_iter().filter(|_| kind == Recovered) {
        let earlier = gathering(tx, tx.find::<Burst>(&burst_name(watch, &incident.queue, trouble))?.as_ref())?;
        due = due.max(earlier.map(|earlier| earlier.slot.due.unwrap_or(tx.now)));
    }
    let lane = lane(watch, &incident.queue, if kind == Recovered { Error } else { kind });
    let id = send(tx, &lane, &watch.target, incident, due)?;
    tx.save(&Burst { name, quiet_until: due.unwrap_or(tx.now) + watch.every, gathering: due.map(|_| id) })
}

/// It is a key, which workers log, so it does not spell out a target that may have a secret in it.
fn lane(watch: &Watch, queue: &str, kind: IncidentKind) -> String {
    let hash: String = Sha256::digest(watch.name()).iter().take(4).map(|byte| format!("{byte:02x}")).collect();
    format!("watch {hash} {queue} {kind}")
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

//! Tells people what happened to queues. A notice is a message in `qlane.notices`, written in the
//! transaction of its cause, so it is as durable as the cause itself.

pub mod alerts;
mod chat;
mod coverage;
pub mod overdue;
pub mod run_mail;
mod wording;

pub use coverage::Coverage;
pub use wording::Wording;

use crate::{
    intake::Intake,
    model::{
        Burst, Delivery, Document, Firing, Handler, Incident, IncidentKind, Message, MessageId, NOTICES_QUEUE, Notice,
        Options, Queue, Result, Target, Timestamp, Watch, secret, text,
    },
    store::Tx,
};

/// Records an incident, and has the queue's watches report it. Given the kinds that a watch is on, `reported_as`
/// says under which of them it reports the incident, if any.
pub fn raise(
    tx: &Tx,
    queue: &Queue,
    incident: &Incident,
    reported_as: impl Fn(&[IncidentKind]) -> Option<IncidentKind>,
) -> Result<()> {
    if queue.handler() == Handler::Notices && incident.kind == IncidentKind::Empty {
        return Ok(());
    }
    tx.add_to_log(&Incident { output: None, ..incident.clone() })?;
    let watches = tx.cached::<Watch>()?;
    let mut told = Vec::new();
    for watch in watches.iter().filter(|watch| watch.subject.covers(queue)) {
        // A name and a glob may both lead to one target, and one failure makes one notice.
        if let Some(kind) = reported_as(&watch.on)
            && !told.contains(&&watch.target)
        {
            told.push(&watch.target);
            tell(tx, watch, Incident { kind, ..incident.clone() })?;
        }
    }
    Ok(())
}

/// The notices of recovery that have not gone out yet, and that this incident makes untrue. The
/// caller must cancel them, or a watcher's last word on a broken queue would be that it works.
pub fn take_outdated_recoveries(tx: &Tx, queue: &Queue, incident: &Incident) -> Result<Vec<Message>> {
    let mut outdated = Vec::new();
    if !matches!(incident.kind, IncidentKind::Error | IncidentKind::Hold | IncidentKind::Retry) {
        return Ok(outdated);
    }
    let reports_both =
        |watch: &Watch| watch.on.contains(&IncidentKind::Recovered) && incident.reported_as(&watch.on).is_some();
    for watch in tx.cached::<Watch>()?.iter().filter(|watch| reports_both(watch) && watch.subject.covers(queue)) {
        let name = burst_name(watch, &incident.queue, IncidentKind::Recovered, None);
        if let Some(message) = gathering(tx, tx.find::<Burst>(&name)?.as_ref())? {
            tx.remove::<Burst>(&name)?;
            outdated.push(message);
        }
    }
    Ok(outdated)
}

/// Schedules share a queue and have nothing else in common, so each has bursts of its own.
fn burst_name(watch: &Watch, queue: &str, kind: IncidentKind, schedule: Option<&str>) -> String {
    format!("{} / {queue} / {kind}{}", watch.name(), of_schedule(schedule))
}

fn of_schedule(schedule: Option<&str>) -> String {
    schedule.map(|name| format!(" / schedule {name}")).unwrap_or_default()
}

/// A burst's delayed notice, while it can still be changed.
fn gathering(tx: &Tx, burst: Option<&Burst>) -> Result<Option<Message>> {
    let Some(id) = burst.and_then(|burst| burst.gathering) else { return Ok(None) };
    Ok(tx.find_message(id)?.filter(|message| message.slot.band.is_pending() && message.slot.attempts == 0))
}

/// The first incident goes out at once. Those that follow within the watch's period gather in one
/// delayed notice.
fn tell(tx: &Tx, watch: &Watch, mut incident: Incident) -> Result<()> {
    use IncidentKind::{Error, Hold, Recovered, Retry};
    let kind = if incident.kind == Hold { Error } else { incident.kind };
    let name = burst_name(watch, &incident.queue, kind, incident.schedule.as_deref());
    // A period that ends further off than any could is from before the clock was set back.
    let in_period =
        |burst: &Burst| burst.quiet_until > tx.now && burst.quiet_until <= tx.now + watch.every + watch.every;
    let burst = tx.find::<Burst>(&name)?.filter(in_period);
    if let Some(message) = gathering(tx, burst.as_ref())?
        && let Ok(Notice { incident: earlier, .. }) = serde_json::from_slice(&tx.payload(message.id())?)
    {
        let count = incident.count + earlier.count;
        // A hold needs a person, so a later failure that holds nothing does not hide it.
        incident = if earlier.holds && !incident.holds { earlier } else { incident };
        let payload = payload(&watch.target, Incident { count, ..incident })?;
        return tx.set_content(Delivery { message, payload });
    }
    let mut due = burst.map(|burst| burst.quiet_until);
    if kind == Recovered {
        // A recovery comes after the notices of what it has recovered from.
        let troubles = [Error, Retry].map(|trouble| burst_name(watch, &incident.queue, trouble, None));
        let is_of_trouble = |burst: &&Burst| troubles.iter().any(|name| burst.name.starts_with(name));
        for burst in tx.list::<Burst>()?.iter().filter(is_of_trouble) {
            let earlier = gathering(tx, Some(burst))?;
            due = due.max(earlier.map(|earlier| earlier.slot.due.unwrap_or(tx.now)));
        }
    }
    let lane = lane(watch, &incident.queue, if kind == Recovered { Error } else { kind })
        + &of_schedule(incident.schedule.as_deref());
    let id = send(tx, &lane, &watch.target, incident, due)?;
    let is_delayed = due.is_some();
    tx.save(&Burst { name, quiet_until: due.unwrap_or(tx.now) + watch.every, gathering: is_delayed.then_some(id) })
}

/// The key of a notice. Workers log keys, so it has a hash in place of the target, which may hold a secret.
fn lane(watch: &Watch, queue: &str, kind: IncidentKind) -> String {
    format!("watch {} {queue} {kind}", secret::fingerprint(&watch.name()))
}

/// Notices that share a `lane` arrive in order.
fn send(tx: &Tx, lane: &str, target: &Target, incident: Incident, at: Option<Timestamp>) -> Result<MessageId> {
    let options = Options {
        queue: Some(NOTICES_QUEUE.to_owned()),
        key: Some(text::bounded_key(lane)),
        kind: Some(incident.kind.to_string()),
        at,
        ..Options::default()
    };
    Ok(Intake::internal(tx).add(&options, payload(target, incident)?)?.id)
}

fn payload(target: &Target, incident: Incident) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec(&Notice { incident, target: target.clone() }).map_err(anyhow::Error::from)?)
}

/// Deletes what a watch remembers. Notices that it has raised still go out.
pub fn forget_bursts(tx: &Tx, watch: &Watch) -> Result<()> {
    let prefix = format!("{} / ", watch.name());
    for burst in tx.list::<Burst>()?.iter().filter(|burst| burst.name.starts_with(&prefix)) {
        tx.remove::<Burst>(&burst.name)?;
    }
    Ok(())
}

/// Deletes what watches and alerts remember of a schedule. One that is deleted has not recovered.
pub fn forget_schedule(tx: &Tx, name: &str) -> Result<()> {
    let suffix = of_schedule(Some(name));
    for burst in tx.list::<Burst>()?.iter().filter(|burst| burst.name.ends_with(&suffix)) {
        tx.remove::<Burst>(&burst.name)?;
    }
    for firing in tx.list::<Firing>()?.iter().filter(|firing| firing.schedule.as_deref() == Some(name)) {
        tx.remove::<Firing>(&firing.name())?;
    }
    Ok(())
}

//! Checks that everything which is stored twice over agrees, and derives it again where it does not.

use super::run_records;
use crate::{
    engine::{cascade, damage, runs, transitions},
    intake::prerequisites::{Recount, Standing},
    model::{
        Action, Band, Edge, Filter, Identity, Lane, Message, MessageId, Prerequisite, Queue, Result, Slot, State, Waits,
    },
    store::{BandPage, EdgePage, Flaw, LaneCensus, Scope, Store, Tx},
};

#[derive(Default)]
pub struct Findings {
    /// What is wrong now.
    pub flaws: Vec<Flaw>,
    /// Those messages are lost, but the store around them may be sound.
    pub damaged_messages: Option<Flaw>,
    pub repaired: Vec<Flaw>,
    pub warnings: Vec<String>,
}

pub fn check(store: &Store, repair: bool) -> Result<Findings> {
    let warnings = store.warnings();
    let damage = store.damage()?;
    if !damage.is_empty() {
        // Nothing that is read from damaged pages can be trusted to derive anything from.
        let flaws = damage.into_iter().map(|problem| Flaw { problem, repairable: false }).collect();
        return Ok(Findings { flaws, warnings, ..Findings::default() });
    }
    if repair {
        cascade::finish_all(store)?;
    }
    let look = |repaired| {
        let (flaws, damaged_messages) = store.read(|tx| Ok((find_flaws(tx, false)?, damage::find(tx)?)))?;
        Ok(Findings { flaws, damaged_messages, repaired, warnings: warnings.clone() })
    };
    let found = look(Vec::new())?;
    if !repair || !found.flaws.iter().any(|flaw| flaw.repairable) {
        return Ok(found);
    }
    store.write(Scope::All, |tx| {
        find_flaws(tx, true)?;
        tx.audit(Action::Repair, "db", "db", None)
    })?;
    look(found.flaws.into_iter().filter(|flaw| flaw.repairable).collect())
}

/// Returns every flaw that it found, having mended those that it can if `repair` is set.
pub fn find_flaws(tx: &Tx, repair: bool) -> Result<Vec<Flaw>> {
    let mut flaws = tx.verify(repair)?;
    for queue in tx.queues()? {
        let mut wrong = Vec::new();
        tx.census(&queue, |census| {
            if !is_sound(&census) {
                wrong.push(census);
            }
        })?;
        let stranded = stranded(tx, &queue)?;
        let count = wrong.len() + stranded.len();
        if count > 0 {
            let problem = format!("queue '{}': lanes that do not match their messages: {count}", queue.name);
            flaws.push(Flaw { problem, repairable: true });
        }
        if repair {
            for slot in stranded {
                let band = if slot.band == Band::Held { Band::DeadLetter } else { slot.head_band(tx.now) };
                tx.move_slot(&slot, &slot.in_band(band))?;
            }
            for census in &wrong {
                rebuild_lane(tx, &queue, census)?;
            }
        }
    }
    flaws.extend(check_dependents(tx, repair)?);
    runs::record(tx)?;
    flaws.extend(run_records::check(tx, repair)?);
    Ok(flaws)
}

/// Counts every pending message's unfinished prerequisites afresh, and looks for its edges.
fn check_dependents(tx: &Tx, repair: bool) -> Result<Option<Flaw>> {
    if cascade::is_any_unfinished(tx)? {
        // Its dependents are rightly waiting to be cancelled.
        return Ok(None);
    }
    let pending = Filter { states: vec![State::Waiting, State::Scheduled, State::Ready], ..Filter::default() };
    let mut search = tx.search(&pending, MessageId::ZERO)?;
    let mut wrong = Vec::new();
    let mut recount = Recount::default();
    while let Some(message) = search.next_candidate()? {
        if !waits_rightly(&message.slot, &recount.standing(tx, &message)?) || !has_edges(tx, &message)? {
            wrong.push(message.id());
        }
    }
    for id in wrong.iter().filter(|_| repair) {
        repair_dependent(tx, &tx.message(*id)?)?;
        while cascade::resume(tx)? {}
    }
    let problem = format!("messages that do not match their prerequisites: {}", wrong.len());
    Ok((!wrong.is_empty()).then_some(Flaw { problem, repairable: true }))
}

fn waits_rightly(slot: &Slot, standing: &Standing) -> bool {
    let is_in_right_band = slot.band == Band::Waiting || slot.band.is_blocked() == slot.waits.any();
    let is_counted_rightly = if standing.waits.always {
        // It may have been let go after a failure.
        slot.waits == standing.waits || !slot.waits.any()
    } else {
        Waits { earlier_run: false, ..slot.waits } == standing.waits && standing.cancelled.is_none()
    };
    is_in_right_band && is_counted_rightly
}

fn has_edges(tx: &Tx, dependent: &Message) -> Result<bool> {
    for edge in dependent.edges() {
        let just_before = Edge { dependent: edge.dependent.just_before(), ..edge };
        if tx.edges(EdgePage { from: &[edge.prerequisite], open: true, after: Some(just_before), limit: 1 })? != [edge]
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn repair_dependent(tx: &Tx, message: &Message) -> Result<()> {
    // The repair of an earlier one may have cancelled it.
    if !message.slot.band.is_pending() {
        return Ok(());
    }
    tx.restore_edges(message)?;
    let standing = Recount::default().standing(tx, message)?;
    if let Some(id) = standing.cancelled
        && !standing.waits.always
    {
        transitions::cancel_by_rule(tx, &[(message.id(), cascade::reason(Prerequisite::Message(id)))])?;
        return cascade::withdraw(tx, vec![Identity::from(message)]);
    }
    tx.move_slot(&message.slot, &Slot { waits: standing.waits_of(&message.slot), ..message.slot }.rebanded(tx.now))
}

fn size(census: &LaneCensus) -> i64 {
    census.waiting.count + census.running.count + census.others.count
}

/// Whether the invariant of [`Lane`] holds.
fn is_sound(census: &LaneCensus) -> bool {
    let LaneCensus { record: Some(lane), waiting, running, others, .. } = census else { return false };
    let head_is_right = match others.count {
        // A follower that was put back and has become the head again may have an earlier one still running.
        0 => running.first.is_some_and(|first| first <= lane.head),
        1 => others.first == Some(lane.head),
        _ => false,
    };
    head_is_right
        && lane.size == size(census)
        && lane.followers == running.count + others.count - 1
        && waiting.first.is_none_or(|first| lane.floor < first)
}

/// Messages without a lane that are in a band which only the members of a lane can be in.
fn stranded(tx: &Tx, queue: &Queue) -> Result<Vec<Slot>> {
    let mut stranded = Vec::new();
    for band in [Band::Waiting, Band::Held] {
        let mut page = BandPage::first(queue.id, band, 2000);
        loop {
            let messages = tx.messages_in(page)?;
            let Some(last) = messages.last().filter(|last| last.id() > page.after) else { break };
            page.after = last.id();
            stranded.extend(
                messages.iter().filter(|message| message.lane_key(queue).is_none()).map(|message| message.slot),
            );
        }
    }
    Ok(stranded)
}

/// What is running stays so. Of the rest, only the earliest may be the head.
fn rebuild_lane(tx: &Tx, queue: &Queue, census: &LaneCensus) -> Result<()> {
    let key = &census.key;
    let earliest_not_running = census.others.first.into_iter().chain(census.waiting.first).min();
    let Some(head) = census.running.first.or(earliest_not_running) else { return tx.set_lane(queue.id, key, None) };
    for band in Band::READY.into_iter().chain([Band::BlockedAlways, Band::Blocked, Band::Scheduled, Band::Held]) {
        let mut after = MessageId::ZERO;
        while let Some(slot) = tx.first_in_lane(queue.id, key, band, after)? {
            after = slot.id;
            if slot.id != head {
                tx.move_slot(&slot, &slot.in_band(Band::Waiting))?;
            }
        }
    }
    let slot = tx.message(head)?.slot;
    if slot.band == Band::Waiting {
        tx.move_slot(&slot, &slot.in_band(slot.head_band(tx.now)))?;
    }
    let floor = match earliest_not_running {
        Some(earliest) if earliest < head => earliest.just_before(),
        _ => head,
    };
    let followers = (census.running.count - 1).max(0);
    tx.set_lane(queue.id, key, Some(Lane { head, size: size(census), followers, floor }))
}

//! Finds out whether a schedule has gone too long without a success, and what a notice says of that schedule.

use std::{collections::HashMap, sync::Arc};

use crate::{
    intake::routing,
    model::{Alert, Deadlines, Incident, Overdue, Result, Schedule, ScheduleState, Span, Timestamp, text},
    store::Tx,
    sys::calendar::Calendar,
};

/// When each schedule could first be overdue for each alert, by the alert's index. A success only puts that off,
/// so a schedule is read no sooner.
#[derive(Clone, Default)]
pub(super) struct Lapses(Deadlines<(usize, Arc<str>)>);

pub(super) struct Lapse {
    pub alert: usize,
    pub schedule: String,
    /// How long it has had no success, in words.
    pub what: String,
}

impl Lapses {
    /// The schedules that are overdue now. `alerts` is the list of all alerts.
    pub fn find(&mut self, tx: &Tx, alerts: &[Alert]) -> Result<Vec<Lapse>> {
        if self.0.is_outdated(tx.generation(), tx.now) {
            let entries = all_deadlines(tx, alerts).inspect_err(|_| self.0 = Deadlines::default())?;
            self.0.fill(entries);
        }
        let mut lapses = Vec::new();
        for (at, (index, name)) in self.0.due(tx.now, usize::MAX) {
            let found = tx.find::<Schedule>(&name)?.zip(tx.find::<ScheduleState>(&name)?);
            let Some(((schedule, state), most)) = found.zip(alerts[index].overdue) else { continue };
            match deadline(&schedule, &state, most) {
                Some(end) if end <= tx.now => {
                    lapses.push(Lapse { alert: index, what: in_words(&state, most, tx.now), schedule: state.name });
                }
                later => self.0.postpone(at, (index, name), later),
            }
        }
        lapses.sort_by(|one, other| one.schedule.cmp(&other.schedule));
        Ok(lapses)
    }
}

type Entry = (Timestamp, (usize, Arc<str>));

fn all_deadlines(tx: &Tx, alerts: &[Alert]) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    if alerts.iter().all(|alert| alert.overdue.is_none()) {
        return Ok(entries);
    }
    let schedules: HashMap<_, _> = tx.list::<Schedule>()?.into_iter().map(|one| (one.name.clone(), one)).collect();
    let states = tx.list::<ScheduleState>()?;
    for (index, alert) in alerts.iter().enumerate() {
        let Some((pattern, most)) = alert.subject.schedule().zip(alert.overdue) else { continue };
        for state in states.iter().filter(|state| text::matches(pattern, &state.name)) {
            let end = schedules.get(&state.name).and_then(|schedule| deadline(schedule, state, most));
            entries.extend(end.map(|end| (end, (index, state.name.as_str().into()))));
        }
    }
    Ok(entries)
}

/// The first moment at which the schedule is overdue, unless it succeeds before.
fn deadline(schedule: &Schedule, state: &ScheduleState, most: Overdue) -> Option<Timestamp> {
    let success = state.last_success.unwrap_or(state.added_at);
    if let Overdue::After(most) = most {
        return Some(success + most + Span(1));
    }
    if schedule.is_at_boot() {
        return (state.boots_without_success >= 2).then_some(Timestamp::default());
    }
    let since = success.max(state.timed_at);
    match (&schedule.cron, schedule.every) {
        (Some(cron), _) => match Calendar::new(cron, schedule.tz.as_deref()) {
            Ok(calendar) => calendar.next_after(calendar.next_after(since)?),
            // It can no longer fire at all.
            Err(_) => Some(since),
        },
        (None, every) => {
            let every = every?.0.max(1);
            let into_interval = (since.0 - state.next.unwrap_or(since).0).rem_euclid(every);
            Some(since + Span(2 * every - into_interval))
        }
    }
}

fn in_words(state: &ScheduleState, most: Overdue, now: Timestamp) -> String {
    let lapse = now.since(state.last_success.unwrap_or(state.added_at)).rough();
    let stopped = if state.is_stopped() { ", and is stopped" } else { "" };
    match most {
        Overdue::After(most) => format!("no success for {lapse}, more than {most}{stopped}"),
        Overdue::Auto => format!("no success for {lapse}, in which it was due at least twice{stopped}"),
    }
}

/// The queue that the schedule's next message would go to. It is empty if routing would refuse that message.
pub(super) fn queue_of(tx: &Tx, name: &str) -> Result<String> {
    match routing::choose(tx, &tx.get::<Schedule>(name)?.message_options()) {
        Ok(choice) => Ok(choice.queue),
        Err(refusal) if refusal.is_refusal() => Ok(String::new()),
        Err(error) => Err(error),
    }
}

/// What the schedule runs, if it still exists and runs a command.
pub fn command_of(tx: &Tx, name: &str) -> Result<Option<String>> {
    let command = tx.find::<Schedule>(name)?.and_then(|schedule| schedule.options.command);
    Ok(command.map(|command| Incident::command_text(&command.line())))
}

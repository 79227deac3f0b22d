//! Gathers what `metrics` reports. It costs the same however many messages there are.

use super::{overview::QueueStanding, survey::Survey};
use crate::{
    engine::runs,
    model::{Alert, Result, Run, ScheduleState, Source, SourceState, Span},
    notice::alerts,
    store::Tx,
};

pub struct Metrics {
    pub queues: Vec<QueueStanding>,
    /// Each with its latest run.
    pub schedules: Vec<(ScheduleState, Option<Run>)>,
    pub workers: usize,
    pub shut_down: bool,
    /// Each alert's name, and whether it is over a threshold.
    pub alerts: Vec<(String, bool)>,
    pub sources: Vec<SourceStanding>,
}

pub struct SourceStanding {
    pub name: String,
    pub has_fault: bool,
    /// It is detached, or its subscribers may be stale.
    pub has_warning: bool,
    /// The events that wait in it.
    pub pending: i64,
    pub oldest: Span,
}

impl SourceStanding {
    fn read(tx: &Tx, source: Source) -> Result<Self> {
        let state = tx.find::<SourceState>(&source.name)?.unwrap_or_default();
        Ok(Self {
            has_fault: state.fault.is_some(),
            has_warning: source.detached || state.warning().is_some(),
            pending: state.pending(),
            oldest: state.backlog.values().map(|backlog| tx.now.since(backlog.oldest)).max().unwrap_or_default(),
            name: source.name,
        })
    }
}

impl Metrics {
    pub fn read(tx: &Tx) -> Result<Self> {
        let survey = Survey::take(tx)?;
        let breaches = alerts::breaches(tx)?;
        let with_run = |state: ScheduleState| Ok((state.clone(), runs::latest(tx, &state)?));
        let is_firing = |name: &str| breaches.iter().any(|breach| breach.alert == name);
        Ok(Self {
            queues: tx.queues()?.iter().map(|queue| QueueStanding::read(tx, &survey, queue)).collect::<Result<_>>()?,
            schedules: tx.list()?.into_iter().map(with_run).collect::<Result<_>>()?,
            workers: survey.workers.len(),
            shut_down: tx.is_shut_down(),
            alerts: tx.list::<Alert>()?.iter().map(|alert| (alert.name.clone(), is_firing(&alert.name))).collect(),
            sources: tx
                .list::<Source>()?
                .into_iter()
                .map(|source| SourceStanding::read(tx, source))
                .collect::<Result<_>>()?,
        })
    }
}

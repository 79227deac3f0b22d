//! Gathers what `metrics` reports. It costs the same however many messages there are.

use super::{overview::QueueStanding, survey::Survey};
use crate::{
    model::{Alert, Result, ScheduleState, Source, SourceState},
    notice::alerts,
    store::Tx,
};

pub struct Metrics {
    pub queues: Vec<QueueStanding>,
    pub schedules: Vec<ScheduleState>,
    pub workers: usize,
    pub shut_down: bool,
    /// Each alert's name, and whether it is over a threshold.
    pub alerts: Vec<(String, bool)>,
    /// Each source's name, and whether it has a fault.
    pub sources: Vec<(String, bool)>,
}

impl Metrics {
    pub fn read(tx: &Tx) -> Result<Self> {
        let survey = Survey::take(tx)?;
        let breaches = alerts::breaches(tx)?;
        let states = tx.list::<SourceState>()?;
        let is_firing = |name: &str| breaches.iter().any(|breach| breach.alert == name);
        let has_fault = |name: &str| states.iter().any(|state| state.name == name && state.fault.is_some());
        Ok(Self {
            queues: tx.queues()?.iter().map(|queue| QueueStanding::read(tx, &survey, queue)).collect::<Result<_>>()?,
            schedules: tx.list()?,
            workers: survey.workers.len(),
            shut_down: tx.is_shut_down(),
            alerts: tx.list::<Alert>()?.iter().map(|alert| (alert.name.clone(), is_firing(&alert.name))).collect(),
            sources: tx.list::<Source>()?.iter().map(|source| (source.name.clone(), has_fault(&source.name))).collect(),
        })
    }
}

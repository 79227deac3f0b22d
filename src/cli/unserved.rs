//! Warns of a queue whose messages nothing will run.

use std::time::{Duration, Instant};

use crate::{
    cli::prelude::*,
    inspect::{survey::Survey, wait::Onlooker},
    intake::hosts,
    model::{Obstacle, Queue, QueueId},
    store::{Store, Tx},
};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// Long enough for a worker that is starting, or starting again.
const GRACE: Duration = Duration::from_secs(1);

/// What to say of a queue that lacks a worker or a handler.
pub fn warning(tx: &Tx, survey: &Survey, queue: &Queue) -> Option<String> {
    let name = &queue.name;
    let file = tx.address();
    match queue.obstacle(survey.circumstances(queue))? {
        Obstacle::NoHandler => {
            Some(format!("queue {name} in {file} has no handler; set one with `qlane queue set {name} --exec CMD`"))
        }
        Obstacle::NoWorker => Some(format!(
            "no worker serves queue {name} in {file}; start one with {}",
            hosts::worker_command(tx, queue)
        )),
        // Someone has chosen the other obstacles.
        _ => None,
    }
}

/// Says why a wait is getting nowhere, since it would otherwise look like a hang.
pub struct Lookout<'a> {
    store: &'a Store,
    looked_at: Instant,
    /// When the present run of looks that found an unserved queue began.
    unserved_since: Option<Instant>,
    has_warned: bool,
}

impl<'a> Lookout<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, looked_at: Instant::now(), unserved_since: None, has_warned: false }
    }

    fn first_warning(&self, queues: &[QueueId]) -> Result<Option<String>> {
        self.store.read(|tx| {
            let survey = Survey::of_workers(tx)?;
            for id in queues {
                if let Some(queue) = tx.find_queue_by_id(*id)?
                    && let Some(warning) = warning(tx, &survey, &queue)
                {
                    return Ok(Some(warning));
                }
            }
            Ok(None)
        })
    }
}

impl Onlooker for Lookout<'_> {
    fn looked(&mut self, queues: &[QueueId]) -> Result<()> {
        if self.has_warned || self.looked_at.elapsed() < LOOK_EVERY {
            return Ok(());
        }
        self.looked_at = Instant::now();
        let Some(warning) = self.first_warning(queues)? else {
            self.unserved_since = None;
            return Ok(());
        };
        if self.unserved_since.get_or_insert(self.looked_at).elapsed() >= GRACE {
            output::warn(warning);
            self.has_warned = true;
        }
        Ok(())
    }

    fn outage_began(&mut self, cause: &Error) {
        output::warn(format!("{}; still waiting", cause.message()));
    }
}

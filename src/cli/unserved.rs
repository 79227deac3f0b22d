//! Warns of a queue whose messages nothing will run.

use std::time::{Duration, Instant};

use crate::{
    cli::prelude::*,
    inspect::{survey::Survey, wait::Onlooker},
    intake::hosts,
    model::{Handler, Obstacle, Queue, QueueId},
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
        // It gets a worker once it has something that can run.
        Obstacle::NoWorker
            if queue.settings.auto_starts() && hosts::elsewhere(tx, queue.settings.host.as_ref()).is_none() =>
        {
            None
        }
        Obstacle::NoWorker => {
            let is_personal = queue.handler() == Handler::Commands && file.is_private();
            let or =
                if is_personal { format!(", or `qlane queue set {name} --auto-start yes`") } else { String::new() };
            Some(format!(
                "no worker serves queue {name} in {file}; start one with {}{or}",
                hosts::worker_command(tx, queue)
            ))
        }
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
    may_start_workers: bool,
}

impl<'a> Lookout<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, looked_at: Instant::now(), unserved_since: None, has_warned: false, may_start_workers: true }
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
        if self.looked_at.elapsed() < LOOK_EVERY {
            return Ok(());
        }
        self.looked_at = Instant::now();
        // The worker may have been killed.
        self.may_start_workers = self.may_start_workers && super::on_demand::start_for(self.store, queues);
        if self.has_warned {
            return Ok(());
        }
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

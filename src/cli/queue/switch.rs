//! What `stop` and `start` have in common.

use std::sync::Arc;

use super::Which;
use crate::{
    catalog, cli::prelude::*, inspect::overview::QueueOverview, model::Queue, output::rows::QueueRow, store::Store,
};

#[derive(clap::Args)]
pub struct Switch {
    #[command(flatten)]
    which: Which,
    /// Say which queues would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

impl Switch {
    /// Returns the queues that were selected, whether or not they had to change.
    pub fn apply(self, cx: &Context, store: &Store, stopped: bool) -> Result<Vec<Arc<Queue>>> {
        let (verb, done) = if stopped { ("stop", "stopped") } else { ("start", "started") };
        if self.which.says_nothing() {
            return Err(Error::usage(format!("which queues should {verb}?")).hint("give names, a filter or --all"));
        }
        let selection = self.which.selection();
        if stopped && !self.dry_run && cx.would_ask() {
            // A dry run also finds the queues that the stop itself would create.
            let mut running = store.write_if(false, Scope::All, |tx| catalog::queue::switch(tx, &selection, true))?;
            running.retain(|queue| !queue.stopped);
            match running.as_slice() {
                [] => {}
                [queue] => cx.ask(&format!("Stop queue {}", queue.name))?,
                _ => cx.ask(&format!("Stop {}", plural(running.len(), "queue")))?,
            }
        }
        let selected =
            store.write_if(!self.dry_run, Scope::All, |tx| catalog::queue::switch(tx, &selection, stopped))?;
        for queue in &selected {
            note(match (queue.stopped == stopped, self.dry_run) {
                (true, _) => format!("Queue {} was {done} already.", queue.name),
                (_, true) => format!("Would {verb} queue {}.", queue.name),
                _ => format!("Queue {} {done}.", queue.name),
            });
        }
        if selected.is_empty() {
            note("No queue matches.");
        }
        Ok(selected)
    }
}

/// Shows scripts the queues as they now are.
pub fn report(cx: &mut Context, store: &Store, selected: &[Arc<Queue>]) -> Result<()> {
    if cx.out.is_table() {
        return Ok(());
    }
    let queues = store.read(|tx| {
        let current = selected.iter().filter_map(|queue| tx.find_queue_by_id(queue.id).transpose());
        QueueOverview::of_all(tx, &current.collect::<Result<Vec<_>>>()?)
    })?;
    cx.out.list(&queues.into_iter().map(QueueRow::from).collect::<Vec<_>>(), "")
}

use crate::{
    cli::prelude::*,
    engine::{queues, recovery},
    model::Queue,
    output::rows::QueueRow,
    store::{Store, Tx},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane queue delete old_orders", "qlane queue delete scratch --force --yes"))]
pub struct Args {
    name: String,
    /// Delete it even with unfinished messages, ending those that are running
    #[arg(long)]
    force: bool,
    /// Say what would be deleted, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let (queue, row) = store.read(|tx| {
        let queue = tx.queue_named(&args.name)?;
        queues::check_deletable(tx, &queue, args.force)?;
        QueueRow::read(tx, &queue).map(|row| (queue, row))
    })?;
    let messages = row.pending + row.running + row.failed + row.done + row.cancelled;
    let what = format!("queue {} and its {}", queue.name, plural(messages, "message"));
    if args.dry_run {
        return cx.out.changed(&row, format!("Would delete {what}."));
    }
    if messages > 0 {
        cx.ask(&format!("Delete {what}"))?;
    }
    with_nothing_running(&store, &queue, args.force, |tx| {
        queues::delete(tx, &*tx.queue_named(&args.name)?, args.force)
    })?;
    cx.out.changed(&row, format!("Deleted {what}."))
}

/// Runs a deletion, first ending the queue's handlers if that is allowed.
pub fn with_nothing_running<T>(
    store: &Store,
    queue: &Queue,
    force: bool,
    delete: impl FnOnce(&Tx) -> Result<T>,
) -> Result<T> {
    recovery::bury_dead_workers(store)?;
    if force {
        queues::end_running(store, queue)?;
    }
    store.write(delete)
}

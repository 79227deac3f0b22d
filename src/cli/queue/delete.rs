use crate::{
    catalog::{
        self,
        queue::{QueueDefinition, check_deletable},
    },
    cli::{consent::Consent, prelude::*},
    engine::queues,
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

pub fn run(Args { name, force, dry_run }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let queue = store.read(|tx| tx.queue_named(&name))?;
    store.read(|tx| check_deletable(tx, &queue, force))?;
    let row = super::row(&store, &name)?;
    let messages = row.pending + row.running + row.failed + row.done + row.cancelled;
    let what = format!("queue {name} and its {}", plural(messages, "message"));
    if dry_run {
        return cx.out.changed(&row, format!("Would delete {what}."));
    }
    let consent = Consent::ask_for_queue(cx, &store, &format!("queue {name}"), &queue)?;
    queues::empty_if_large(&store, &queue, |tx| {
        consent.check_queue(tx, &queue).and_then(|()| check_deletable(tx, &queue, force))
    })?;
    queues::delete_when_idle(&store, &queue, force, |tx| {
        consent.check_queue(tx, &queue)?;
        catalog::delete(tx, &QueueDefinition::from(&*queue), force)
    })?;
    cx.out.changed(&row, format!("Deleted {what}."))
}

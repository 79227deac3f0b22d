use super::Change;
use crate::{
    cli::{context::unless_existing, paths, prelude::*},
    engine::queues,
    output::rows::QueueRow,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane queue copy orders orders_eu --description 'Orders from the EU shop'"))]
pub struct Args {
    /// The queue whose settings to take. Its messages and --types stay with it
    from: String,
    /// The new queue
    to: String,
    /// Succeed, and change nothing, if the new queue exists already
    #[arg(long)]
    if_not_exists: bool,
    #[command(flatten)]
    change: Change,
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    paths::anchor(&mut args.change.settings)?;
    let (store, Change { settings, unset }) = (cx.open()?, &args.change);
    let copied = store.write(|tx| queues::copy(tx, &args.from, &args.to, settings, unset));
    if let Some(queue) = unless_existing(args.if_not_exists, copied)? {
        note(format!("Added queue {}, like {}.", queue.name, args.from));
        super::add::advise(&queue, settings);
    }
    cx.out.for_scripts(|| store.read(|tx| QueueRow::read(tx, &*tx.queue_named(&args.to)?)))
}

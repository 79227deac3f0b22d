use super::SubscriberRow;
use crate::{
    cli::{prelude::*, queue::with_nothing_running},
    engine::subscribers,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane subscriber delete billing"))]
pub struct Args {
    name: String,
    /// Delete it even with messages that it has not had
    #[arg(long)]
    force: bool,
}

pub fn run(Args { name, force }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let (row, queue) = store.read(|tx| Ok((SubscriberRow::read(tx, &name)?, subscribers::queue_of(tx, &name)?)))?;
    cx.ask(&format!("Delete subscriber {name} and its messages"))?;
    with_nothing_running(&store, &queue, force, |tx| subscribers::delete(tx, &name, force))?;
    cx.out.changed(&row, format!("Deleted subscriber {name} and its queue."))
}

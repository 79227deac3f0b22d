use super::SubscriberRow;
use crate::{
    catalog::{self, subscriber},
    cli::prelude::*,
    engine::{queues, subscribers},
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
    let row = store.read(|tx| SubscriberRow::read(tx, &name))?;
    cx.ask(&format!("Delete subscriber {name} and its messages"))?;
    let queue = store.read(|tx| subscribers::queue_of(tx, &name))?;
    queues::delete_when_idle(&store, &queue, force, |tx| catalog::delete(tx, &subscriber::get(tx, &name)?, force))?;
    cx.out.changed(&row, format!("Deleted subscriber {name} and its queue."))
}

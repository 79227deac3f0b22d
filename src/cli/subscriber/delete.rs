use super::SubscriberRow;
use crate::{
    catalog::{self, subscriber},
    cli::{consent::Consent, prelude::*},
    engine::queues,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane subscriber delete billing", "qlane subscriber delete billing --force --yes"))]
pub struct Args {
    name: String,
    /// Delete it even with messages that it has not had
    #[arg(long)]
    force: bool,
}

pub fn run(Args { name, force }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let row = store.read(|tx| SubscriberRow::read(tx, &name))?;
    let queue = store.read(|tx| subscriber::deletable_queue(tx, &name, force))?;
    let consent = Consent::ask_for_queue(cx, &store, &format!("subscriber {name}"), &queue)?;
    queues::empty_if_large(&store, &queue, |tx| {
        consent.check_queue(tx, &queue)?;
        subscriber::deletable_queue(tx, &name, force).map(drop)
    })?;
    queues::delete_when_idle(&store, &queue, force, |tx| {
        consent.check_queue(tx, &queue)?;
        catalog::delete(tx, &subscriber::get(tx, &name)?, force)
    })?;
    cx.out.changed(&row, format!("Deleted subscriber {name} and its queue."))
}

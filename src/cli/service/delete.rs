use super::ServiceRow;
use crate::{
    catalog::{self, service},
    cli::{consent::Consent, prelude::*},
    engine::{recovery, services},
    store::Tx,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane service delete orders"))]
pub struct Args {
    name: String,
    /// Delete it even with changes that it has not passed on, which are then lost
    #[arg(long)]
    force: bool,
}

pub fn run(Args { name, force }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    recovery::recover_dead_workers(&store)?;
    let row = store.read(|tx| ServiceRow::read(tx, &name))?;
    let messages = |tx: &Tx| match service::deletable_queue(tx, &services::get(tx, &name)?, force)? {
        Some(queue) => Ok(tx.counts(queue.id)?.total()),
        None => Ok(0),
    };
    let consent = Consent::ask(cx, &format!("service {name}"), store.read(messages)?)?;
    store.write(Scope::All, |tx| {
        consent.check(messages(tx)?)?;
        catalog::delete(tx, &services::get(tx, &name)?, force)
    })?;
    cx.out.changed(&row, format!("Deleted service {name}."))
}

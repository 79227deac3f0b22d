use super::ServiceRow;
use crate::{
    catalog,
    cli::prelude::*,
    engine::{recovery, services},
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
    store.write(Scope::All, |tx| catalog::delete(tx, &services::get(tx, &name)?, force))?;
    cx.out.changed(&row, format!("Deleted service {name}."))
}

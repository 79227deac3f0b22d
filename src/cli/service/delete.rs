use super::ServiceRow;
use crate::{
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
    recovery::bury_dead_workers(&store)?;
    let row = store
        .write(|tx| ServiceRow::read(tx, &name).and_then(|row| services::delete(tx, &name, force).map(|()| row)))?;
    cx.out.changed(&row, format!("Deleted service {name}."))
}

use super::AlertRow;
use crate::{
    cli::{defining, prelude::*},
    model::Alert,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane alert delete backlog"))]
pub struct Args {
    name: String,
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let row = defining::delete(&cx.open()?, |tx| tx.get::<Alert>(&name), |tx| AlertRow::read(tx, &name))?;
    cx.out.changed(&row, format!("Deleted alert {name}."))
}

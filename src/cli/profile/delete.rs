use super::ProfileRow;
use crate::{
    cli::{defining, prelude::*},
    model::Profile,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane profile delete totals"))]
pub struct Args {
    name: String,
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let row = defining::delete(&cx.open()?, |tx| tx.get::<Profile>(&name), |tx| ProfileRow::read(tx, &name))?;
    cx.out.changed(&row, format!("Deleted profile {name}."))
}

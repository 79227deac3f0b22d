use super::SourceRow;
use crate::{
    cli::{defining, prelude::*},
    model::Source,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane object delete order && qlane source delete shop"))]
pub struct Args {
    name: String,
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let row = defining::delete(&cx.open()?, |tx| tx.get::<Source>(&name), |tx| SourceRow::read(tx, &name))?;
    cx.out.changed(&row, format!("Deleted source {name}. Its data stays."))
}

use super::ObjectRow;
use crate::{cli::prelude::*, pipeline::definitions};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane object show order"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.read(|tx| {
        let object = tx.get(&args.name)?;
        ObjectRow::of(tx, definitions::current_layout(tx, &object), object)
    })?;
    cx.out.show(&row)
}

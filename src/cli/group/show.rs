use super::{GroupRow, Named};
use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane group show Parties", "qlane group show DefaultIG --integration crm"))]
pub struct Args {
    #[command(flatten)]
    group: Named,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.read(|tx| GroupRow::read(tx, args.group.get(tx)?))?;
    cx.out.show(&row)
}

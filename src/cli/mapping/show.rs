use super::MappingRow;
use crate::{catalog::mapping, cli::prelude::*};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane mapping show 3"))]
pub struct Args {
    id: i64,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let mapping = cx.open()?.read(|tx| mapping::get(tx, args.id))?;
    cx.out.show(&MappingRow::from(mapping))
}

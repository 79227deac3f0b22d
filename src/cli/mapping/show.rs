use super::MappingRow;
use crate::{cli::prelude::*, engine::mappings};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane mapping show 3"))]
pub struct Args {
    id: i64,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let mapping = cx.open()?.read(|tx| mappings::get(tx, args.id))?;
    cx.out.show(&MappingRow::from(mapping))
}

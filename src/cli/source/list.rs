use super::SourceRow;
use crate::{cli::prelude::*, model::Source};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane source list"))]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let rows: Vec<_> = crate::cli::pipeline::examined(cx)?
        .read(|tx| tx.list::<Source>()?.iter().map(|one| SourceRow::read(tx, &one.name)).collect())?;
    cx.out.list(&rows, "No sources. Add one with `qlane source add`.")
}

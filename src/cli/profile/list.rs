use super::ProfileRow;
use crate::{cli::prelude::*, model::Profile};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane profile list"))]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let rows: Vec<_> =
        cx.open()?.read(|tx| tx.list::<Profile>()?.iter().map(|one| ProfileRow::read(tx, &one.name)).collect())?;
    cx.out.list(&rows, "No profiles. Add one with `qlane profile add`.")
}

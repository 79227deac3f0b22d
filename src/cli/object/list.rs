use super::ObjectRow;
use crate::{cli::prelude::*, model::Object};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane object list"))]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let rows: Vec<_> =
        cx.open()?.read(|tx| tx.list::<Object>()?.iter().map(|one| ObjectRow::read(tx, &one.name)).collect())?;
    cx.out.list(&rows, "No objects. Add one with `qlane object add`.")
}

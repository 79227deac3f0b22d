use super::FileRow;
use crate::{cli::prelude::*, engine::prune};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message delete -q imports --state done --yes && qlane db compact"))]
#[command(long_about = "Delete what is past its --keep, and give the database's free space back to the disk.\n\n\
    Producers and workers wait meanwhile, and it needs room for two more copies. Free space is used again \
    anyway, so this is only for after an unusual backlog.")]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let before = FileRow::of_store(&store);
    prune::prune_all(&store)?;
    store.compact()?;
    let after = FileRow::of_store(&store);
    cx.out.changed(&after, format!("Compacted {} from {} to {}.", after.path, before.size(), after.size()))
}

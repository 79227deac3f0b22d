use std::path::PathBuf;

use super::SourceRow;
use crate::{
    catalog,
    cli::{defining, paths, pipeline::define, prelude::*},
    model::Source,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane source set shop --path /mnt/new/shop.db && qlane source resync shop"))]
pub struct Args {
    name: String,
    /// Where the file is now
    #[arg(long)]
    path: PathBuf,
}

pub fn run(Args { name, path }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let path = paths::absolute(path)?;
    let saved = define(cx, &store, false, |tx| catalog::put(tx, Source { path: path.clone(), ..tx.get(&name)? }))?;
    let advice = format!("If the data differs, run `qlane source resync {name}`.");
    cx.out.changed(&store.read(|tx| SourceRow::read(tx, &name))?, defining::outcome(&saved, &name, &advice))
}

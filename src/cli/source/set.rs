use std::path::PathBuf;

use super::SourceRow;
use crate::{
    cli::{paths, pipeline::define, prelude::*},
    model::Source,
    pipeline::sources,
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
    let (store, path) = (cx.open()?, paths::absolute(path)?);
    let changed = define(cx, &store, false, |tx| sources::save(tx, &Source { path, ..tx.get(&name)? }))?;
    let message = match changed {
        true => format!("Changed source {name}. If the data differs, run `qlane source resync {name}`."),
        false => format!("Source {name} was already so."),
    };
    cx.out.changed(&store.read(|tx| SourceRow::read(tx, &name))?, message)
}

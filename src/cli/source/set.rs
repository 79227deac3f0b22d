use std::path::PathBuf;

use super::SourceRow;
use crate::{
    catalog,
    catalog::source::source_path,
    cli::{defining, pipeline::define, prelude::*},
    model::Source,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane source set shop --path /mnt/new/shop.db && qlane source resync shop", "qlane source set shop --capture triggers"))]
pub struct Args {
    name: String,
    /// Where the file or the database is now
    #[arg(long, value_name = "PATH|URL", required_unless_present_any = ["password_file", "capture", "auto_resync", "host"])]
    path: Option<PathBuf>,
    #[command(flatten)]
    flags: super::Flags,
}

pub fn run(Args { name, path, flags }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let path = path.map(|path| source_path("".as_ref(), path)).transpose()?;
    let saved = define(cx, &store, false, |tx| {
        let old = tx.get::<Source>(&name)?;
        catalog::put(tx, flags.applied_to(Source { path: path.clone().unwrap_or(old.path), ..old })?)
    })?;
    let advice =
        if path.is_some() { format!("If the data differs, run `qlane source resync {name}`.") } else { String::new() };
    cx.out.changed(&store.read(|tx| SourceRow::read(tx, &name))?, defining::outcome(&saved, &name, &advice))
}

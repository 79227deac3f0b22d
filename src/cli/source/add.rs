use std::path::PathBuf;

use super::SourceRow;
use crate::{
    cli::{context::unless_existing, paths, prelude::*},
    model::Source,
    pipeline::sources,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane source add shop /srv/shop/shop.db"))]
pub struct Args {
    name: String,
    /// The application's SQLite file
    path: PathBuf,
    /// Succeed, and change nothing, if it exists already
    #[arg(long)]
    if_not_exists: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let source = Source { name: args.name, path: paths::absolute(&args.path)?, inactive: Vec::new() };
    let (store, name) = (cx.create()?, &source.name);
    if unless_existing(args.if_not_exists, store.write(|tx| sources::add(tx, &source)))?.is_some() {
        note(format!("Added source {name}. Next: `qlane object add NAME --source {name} --table TABLE`."));
    }
    cx.out.for_scripts(|| store.read(|tx| SourceRow::read(tx, name)))
}

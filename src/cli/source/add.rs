use std::path::PathBuf;

use super::SourceRow;
use crate::{
    catalog::source::source_path,
    cli::{defining::IfNotExists, prelude::*},
    model::Source,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane source add shop /srv/shop/shop.db",
    "qlane source add shop postgres://reader@db.internal/shop --password-file shop.password",
))]
pub struct Args {
    name: String,
    /// The application's SQLite file, or its PostgreSQL URL without a password
    #[arg(value_name = "PATH|URL")]
    path: PathBuf,
    #[command(flatten)]
    flags: super::Flags,
    #[command(flatten)]
    existing: IfNotExists,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let source = Source::new(args.name, source_path("".as_ref(), &args.path)?);
    let source = args.flags.applied_to(source)?;
    let name = &source.name;
    let store = cx.create()?;
    if args.existing.add(&store, &source)?.is_some() {
        note(format!("Added source {name}. Next: `qlane object add NAME --source {name} --table TABLE`."));
    }
    cx.out.for_scripts(|| store.read(|tx| SourceRow::read(tx, name)))
}

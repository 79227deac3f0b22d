use std::path::PathBuf;

use super::FileRow;
use crate::{
    cli::{paths, prelude::*},
    sys::files,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane db backup /var/backups/qlane-$(date +%F).db", "qlane db backup latest.db --force"))]
pub struct Args {
    /// The copy appears here whole, or not at all
    path: PathBuf,
    /// Replace a file that is there already
    #[arg(long)]
    force: bool,
}

pub fn run(Args { path, force }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let shown = path.display();
    paths::check_replaceable(store.address(), &path)?;
    // A log that was left there would be taken for the copy's own.
    if files::with_suffix(&path, "-wal").exists() {
        return Err(Error::conflict(format!("{shown} is a database that is in use, or was not closed"))
            .hint("name another file"));
    }
    if !force && path.metadata().is_ok_and(|file| file.len() > 0) {
        return Err(Error::conflict(format!("{shown} exists already")).hint("name another file, or pass --force"));
    }
    store.back_up(&path)?;
    let row = FileRow::of(&path);
    cx.out.changed(&row, format!("Backed up to {shown} ({}).", row.size()))
}

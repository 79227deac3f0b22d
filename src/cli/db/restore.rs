use std::path::PathBuf;

use super::FileRow;
use crate::{
    cli::prelude::*,
    engine::restore::{self, Restored},
    pipeline::{self, hosts},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "systemctl stop qlane && qlane db restore /var/backups/qlane-2026-03-01.db --yes",
    "qlane --db postgres://ops@db.internal/app db restore shop.db",
))]
#[command(long_about = "Put a backup in the database's place, or move a file to PostgreSQL. \
    Refuses a database that is in use.\n\n\
    What was enqueued since the backup is lost, and what has run since runs again. \
    Ids go on from the highest that can be found.")]
pub struct Args {
    /// A queue file, such as `qlane db backup` writes. It is left as it is
    path: PathBuf,
    /// For a shared database: erase the submitters' environments even if unfinished commands have them
    #[arg(long)]
    force: bool,
}

pub fn run(Args { path: backup, force }: Args, cx: &mut Context) -> Result<()> {
    let location = cx.location()?;
    let address = &location.address;
    if location.is_default && !address.exists() {
        cx.open()?;
    }
    if address.as_os_str() == ":memory:" && !address.exists() {
        return Err(Error::usage("qlane keeps no database in memory")
            .hint("to try a backup out, restore it to a scratch file; ./:memory: names a file"));
    }
    if rustix::fs::stat(&backup).is_ok_and(|file| address.owns(&file)) {
        return Err(Error::usage(format!("{address} is the queue's own file")).hint("name a backup"));
    }
    let confirm = || {
        if address.exists() { cx.confirm(&format!("Replace everything in {address} with the backup")) } else { Ok(()) }
    };
    let Restored { highest_id, set_aside, to_resync } =
        restore::restore(address, &backup, force, confirm, hosts::bind_restored)?;
    if let Some(aside) = set_aside {
        output::warn(format!(
            "the old file was unreadable, so ids given out since the backup may be used again; it is kept as {}",
            aside.display()
        ));
    }
    let store = cx.open()?;
    pipeline::fix_columns(&store)?;
    let row = FileRow { path: address.to_string(), ..FileRow::of_store(&store) };
    cx.out
        .changed(&row, format!("Restored {address}. The next message is number {}.", highest_id.0.saturating_add(1)))?;
    for source in to_resync {
        output::hint(format!("publish what changed since the backup with `qlane source resync {source}`"));
    }
    Ok(())
}

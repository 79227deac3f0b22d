use std::path::PathBuf;

use super::FileRow;
use crate::{
    cli::prelude::*,
    engine::maintenance::{self, Restored},
};

#[derive(clap::Args)]
#[command(after_help = examples!("systemctl stop qlane && qlane db restore /var/backups/qlane-2026-03-01.db --yes"))]
#[command(long_about = "Put a backup in the file's place. Refuses a file that is in use.\n\n\
    What was enqueued since the backup is lost, and what has run since runs again. \
    Ids go on from the highest that can be found.")]
pub struct Args {
    /// A file that `qlane db backup` wrote. It is left as it is
    path: PathBuf,
}

pub fn run(Args { path: backup }: Args, cx: &mut Context) -> Result<()> {
    let location = cx.location()?;
    if location.is_default && !location.path.exists() {
        cx.open()?;
    }
    let (path, shown) = (&location.path, location.path.display());
    if backup.canonicalize().is_ok_and(|backup| path.canonicalize().is_ok_and(|own| own == backup)) {
        return Err(Error::usage(format!("{shown} is the queue's own file")).hint("name a backup"));
    }
    let confirm =
        || if path.exists() { cx.confirm(&format!("Replace everything in {shown} with the backup")) } else { Ok(()) };
    let Restored { last_id, set_aside, to_resync } = maintenance::restore(path, &backup, confirm)?;
    set_aside.iter().for_each(|aside| {
        output::warn(format!(
            "the old file was unreadable, so ids given out since the backup may be used again; it is kept as {}",
            aside.display()
        ))
    });
    cx.out.changed(&FileRow::of(path), format!("Restored {shown}. The next message is number {}.", last_id + 1))?;
    to_resync.iter().for_each(|source| {
        output::hint(format!("publish what changed since the backup with `qlane source resync {source}`"))
    });
    Ok(())
}

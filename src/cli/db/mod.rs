mod backup;
mod check;
mod compact;
mod restore;

use std::path::Path;

use crate::{cli::prelude::*, store::Store};

noun!(examples!("qlane db backup /var/backups/qlane-$(date +%F).db", "qlane db check"));

verbs! {
    /// Write a consistent copy, while workers and producers go on
    Backup(backup),
    /// Put a backup in the database's place, or move a file to PostgreSQL
    Restore(restore),
    /// Check the database's pages, lanes, counts and permissions
    Check(check),
    /// Give the database's free space back to the disk
    Compact(compact),
}

#[derive(Default, Serialize)]
struct FileRow {
    path: String,
    size_bytes: u64,
}

impl Row for FileRow {
    const COLUMNS: &[&str] = &["path", "size_bytes"];
    const ID: &str = "path";
}

impl FileRow {
    fn of(path: &Path) -> Self {
        Self { path: path.display().to_string(), size_bytes: path.metadata().map_or(0, |file| file.len()) }
    }

    fn of_store(store: &Store) -> Self {
        Self { path: store.address().to_string(), size_bytes: store.size_bytes() }
    }

    fn size(&self) -> String {
        indicatif::HumanBytes(self.size_bytes).to_string()
    }
}

//! Keeps the -wal and -shm files usable by everyone who may use the database.
//!
//! Whoever opens the database first creates them, with its mode but with their own user and group.

use std::{
    fs::{self, Metadata},
    os::unix::fs::{MetadataExt, lchown},
    path::{Path, PathBuf},
};

use rustix::fs::{FlockOperation, fcntl_lock};

use crate::sys::{files, group, user};

/// Those that exist.
pub fn of(database: &Path) -> impl Iterator<Item = (PathBuf, Metadata)> {
    let paths = ["-wal", "-shm"].map(|suffix| files::with_suffix(database, suffix));
    paths.into_iter().filter_map(|path| {
        let metadata = path.symlink_metadata().ok().filter(Metadata::is_file)?;
        Some((path, metadata))
    })
}

/// Gives them the database's group. Only their owner can, so for anyone else this does nothing.
pub fn share(database: &Path, file: &Metadata) {
    for (path, _) in of(database).filter(|(_, companion)| companion.gid() != file.gid()) {
        let _ = lchown(path, None, Some(file.gid()));
    }
}

/// Removes those that another user's read-only query has left behind, if they hold nothing and nobody has the
/// database open.
pub fn remove_abandoned(database: &Path) {
    let unwritable = || of(database).filter(|(path, _)| files::is_write_denied(path));
    if unwritable().next().is_none() {
        return;
    }
    // Every open connection holds a shared lock. This process has none that closing the descriptor could
    // drop, since it could not have written through these files.
    let Ok(file) = fs::File::options().read(true).write(true).open(database) else { return };
    if fcntl_lock(&file, FlockOperation::NonBlockingLockExclusive).is_err() {
        return;
    }
    let index = files::with_suffix(database, "-shm");
    for (path, companion) in unwritable() {
        // SQLite builds the index again from the log.
        if path == index || companion.len() == 0 {
            let _ = fs::remove_file(path);
        }
    }
}

/// Names each that someone who may write to the database may not write to.
pub fn lockouts(database: &Path) -> Vec<String> {
    let Ok(file) = database.metadata() else { return Vec::new() };
    let is_shared = file.mode() & 0o020 != 0;
    let mut found = Vec::new();
    for (path, companion) in of(database) {
        let admits_group = companion.gid() == file.gid() && companion.mode() & 0o020 != 0;
        let locked_out = if files::is_write_denied(&path) && !files::is_write_denied(database) {
            user::name_of(rustix::process::geteuid().as_raw())
        } else if companion.mode() & 0o002 != 0 || admits_group {
            continue;
        } else if companion.uid() != file.uid() && file.uid() != 0 {
            user::name_of(file.uid())
        } else if is_shared {
            format!("group {}", group::name_of(file.gid()))
        } else {
            continue;
        };
        found.push(format!(
            "{} belongs to {}:{} with mode {:04o}, which locks {locked_out} out",
            path.display(),
            user::name_of(companion.uid()),
            group::name_of(companion.gid()),
            companion.mode() & 0o777,
        ));
    }
    found
}

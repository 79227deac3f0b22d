//! Sets who may use the file, and finds what is risky about that.

use std::{
    fs,
    os::unix::fs::{MetadataExt, PermissionsExt, chown},
    path::Path,
};

use anyhow::Context;

use super::companions;
use crate::{
    model::{Error, Result},
    sys::{SideDir, files, group, user},
};

/// On a directory, this gives its group to every new file in it.
const SETGID: u32 = 0o2000;
const STICKY: u32 = 0o1000;
const READ_BY_OTHERS: u32 = 0o044;

/// What is `None` stays as it is.
#[derive(Clone, Copy, Debug)]
pub struct Permissions {
    pub mode: Option<u32>,
    pub group: Option<u32>,
}

impl Permissions {
    /// Whether they let anyone but the owner read.
    pub fn are_shared(self) -> bool {
        self.mode.map_or(self.group.is_some(), |mode| mode & READ_BY_OTHERS != 0)
    }
}

/// Whether this user alone can read the file. One that has yet to be created will be so.
pub fn is_private(database: &Path) -> bool {
    let is_mine = |file: &fs::Metadata| file.uid() == rustix::process::geteuid().as_raw();
    database.metadata().ok().is_none_or(|file| file.mode() & READ_BY_OTHERS == 0 && is_mine(&file))
}

/// Applies them to the database and to what lies beside it. Returns what changed, in words.
pub fn set(database: &Path, wanted: Permissions) -> Result<Vec<String>> {
    let file = database.metadata().with_context(|| format!("cannot open {}", database.display()))?;
    let group = wanted.group.unwrap_or(file.gid());
    let for_group = if wanted.group.is_some() { 0o060 } else { 0 };
    let mode = wanted.mode.unwrap_or(file.mode() & 0o777 | for_group);
    let mut changes = change(database, group, mode)?;

    // These may be another user's. `db check` names any that is then in the way.
    for (path, _) in companions::of(database) {
        let _ = change(&path, group, mode);
    }
    let search = (mode & 0o444) >> 2;
    let side = SideDir::of(database);
    if side.path().symlink_metadata().is_ok_and(|side| side.is_dir()) {
        let _ = change(side.path(), group, mode | search);
        for entry in fs::read_dir(side.path()).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_file()) {
                let _ = change(&entry.path(), group, mode & 0o666);
            }
        }
    }

    let dir = files::parent(database);
    if wanted.group.is_some()
        && let Ok(old) = dir.metadata()
        && old.mode() & STICKY == 0
        && has_directory_to_itself(database)
    {
        let dir_mode = old.mode() & 0o707 | (mode | search) & 0o070 | SETGID;
        // A directory that this user cannot change is left for `warnings` to describe.
        changes.extend(change(dir, group, dir_mode).unwrap_or_default());
    }
    Ok(changes)
}

/// Opening any other directory to a group would give away more than the queue.
fn has_directory_to_itself(database: &Path) -> bool {
    let own = ["", "-wal", "-shm", "-workers", ".log", ".log.old"].map(|suffix| files::with_suffix(database, suffix));
    let Ok(mut entries) = fs::read_dir(files::parent(database)) else { return false };
    entries.all(|entry| entry.is_ok_and(|entry| own.contains(&entry.path())))
}

fn change(path: &Path, group: u32, mode: u32) -> Result<Vec<String>> {
    let shown = path.display();
    let old = path.metadata().with_context(|| format!("cannot open {shown}"))?;
    let owner = || user::name_of(old.uid());
    let mut changes = Vec::new();
    if old.gid() != group {
        let (from, to) = (group::name_of(old.gid()), group::name_of(group));
        chown(path, None, Some(group)).with_context(|| format!("cannot give {shown} to group {to}")).map_err(
            |error| Error::from(error).hint(format!("run this as root, or as {} once that is in the group", owner())),
        )?;
        changes.push(format!("the group of {shown} from {from} to {to}"));
    }
    let old_mode = old.mode() & 0o7777;
    if old_mode != mode {
        fs::set_permissions(path, fs::Permissions::from_mode(mode))
            .with_context(|| format!("cannot change the mode of {shown}"))
            .map_err(|error| Error::from(error).hint(format!("run this as its owner, {}", owner())))?;
        changes.push(format!("the mode of {shown} from {old_mode:04o} to {mode:04o}"));
    }
    Ok(changes)
}

/// What lets too many users in.
pub fn exposures(database: &Path) -> Vec<String> {
    let mode = |path: &Path| path.metadata().map_or(0, |file| file.mode());
    let mut warnings = Vec::new();
    if mode(database) & 0o002 != 0 {
        warnings.push("anyone may write to the file, and so run commands as its workers; run chmod o-w");
    } else if mode(database) & 0o004 != 0 {
        warnings.push("anyone may read the file and its payloads; run chmod o-r");
    }
    // The sticky bit keeps others from replacing the file.
    if mode(files::parent(database)) & (STICKY | 0o002) == 0o002 {
        warnings.push("anyone may replace the file, since its directory is writable to all");
    }
    warnings.into_iter().map(str::to_owned).collect()
}

/// What stands in the way of a group that may write to the file.
pub fn obstacles_to_sharing(database: &Path) -> Vec<String> {
    let dir_path = files::parent(database);
    let (Ok(file), Ok(dir)) = (database.metadata(), dir_path.metadata()) else { return Vec::new() };
    if file.mode() & 0o022 != 0o020 {
        return Vec::new();
    }
    let (group, shown) = (group::name_of(file.gid()), dir_path.display());
    let remedy = format!(
        "run `chgrp {} {shown} && chmod g+rwxs {shown}`, or move the file to a directory of its own",
        file.gid()
    );
    let has_same_group = dir.gid() == file.gid();
    let group_may_create = (has_same_group && dir.mode() & 0o030 == 0o030) || dir.mode() & 0o003 == 0o003;
    let mut warnings = Vec::new();
    if !group_may_create {
        warnings.push(format!("group {group} may write to the file, but not to its directory; {remedy}"));
    } else if !has_same_group || dir.mode() & SETGID == 0 {
        warnings.push(format!(
            "the directory is not setgid to group {group}, so another program that opens the file can lock that \
            group out; {remedy}"
        ));
    }
    if file.uid() != 0 && group::excludes(file.gid(), file.uid()) {
        let owner = user::name_of(file.uid());
        warnings.push(format!(
            "the file's owner, {owner}, is not in group {group}, so its members can lock {owner} out; \
            run `usermod -aG {group} {owner}`"
        ));
    }
    warnings
}

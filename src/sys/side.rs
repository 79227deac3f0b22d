//! The directory beside the database that holds workers' locks and live output.
//! It holds no queue state, and exists only while workers do.

use std::{
    fs::{self, File},
    io,
    os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
};

use super::files;

#[derive(Clone, Debug)]
pub struct SideDir {
    /// What its files take their owner and mode from.
    database: PathBuf,
    path: PathBuf,
}

impl SideDir {
    /// `database` must be canonical, so that every process finds the same directory.
    pub fn of(database: &Path) -> Self {
        Self { database: database.to_owned(), path: files::with_suffix(database, "-workers") }
    }

    /// For a store that is not a file: a directory in one of this user's own, among the temporary files.
    pub fn private(name: &str) -> io::Result<Self> {
        let user = rustix::process::geteuid().as_raw();
        let parent = std::env::temp_dir().join(format!("qlane-{user}"));
        match fs::DirBuilder::new().mode(0o700).create(&parent) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            _ => {}
        }
        // Whoever can write there could name processes for a worker to kill.
        let found = fs::symlink_metadata(&parent)?;
        if !found.is_dir() || found.uid() != user || found.mode() & 0o077 != 0 {
            return Err(io::Error::other(format!("{} is not this user's alone", parent.display())));
        }
        Ok(Self { path: parent.join(name), database: parent })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Creates a file that whoever may use the database may use too.
    pub(super) fn create(&self, name: &str) -> io::Result<File> {
        let database = fs::metadata(&self.database)?;
        let mode = database.permissions().mode() & 0o666;
        let share = |path: &Path, mode: u32| {
            // Only root can give a file away; anyone else can at least share it with the group.
            let _ = std::os::unix::fs::chown(path, Some(database.uid()), Some(database.gid()))
                .or_else(|_| std::os::unix::fs::chown(path, None, Some(database.gid())));
            fs::set_permissions(path, fs::Permissions::from_mode(mode))
        };
        let path = self.path.join(name);
        let mut tries = 0;
        loop {
            match File::options().write(true).create_new(true).mode(0o600).open(&path) {
                // A worker that is leaving may remove the directory between these two steps.
                Err(error) if error.kind() == io::ErrorKind::NotFound && tries < 5 => {
                    tries += 1;
                    match fs::create_dir(&self.path) {
                        Ok(()) => drop(share(&self.path, mode | (mode & 0o444) >> 2)),
                        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                        Err(error) => return Err(error),
                    }
                }
                Err(error) => return Err(error),
                Ok(file) => {
                    share(&path, mode)?;
                    return Ok(file);
                }
            }
        }
    }

    pub(super) fn remove(&self, name: &str) {
        let _ = fs::remove_file(self.path.join(name));
    }

    pub(super) fn remove_if_empty(&self) {
        let _ = fs::remove_dir(&self.path);
    }

    /// Says "I am waiting for the write lock" for as long as the result is kept.
    pub fn announce_waiting_writer(&self) -> Option<File> {
        File::open(&self.path).ok().filter(|dir| dir.try_lock_shared().is_ok())
    }

    /// Whether any worker holds its lock. This works even when the database is too damaged to list its workers.
    pub fn has_live_worker(&self) -> bool {
        let mut entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.any(|entry| File::open(entry.path()).is_ok_and(|file| file.try_lock_shared().is_err()))
    }

    /// Whether a process has said, with [`Self::announce_waiting_writer`], that it waits for the write lock.
    pub fn has_waiting_writer(&self) -> bool {
        let Ok(dir) = File::open(&self.path) else { return false };
        if dir.try_lock().is_err() {
            return true;
        }
        // Closing would not release the lock while a handler being spawned shares the descriptor.
        let _ = dir.unlock();
        false
    }
}

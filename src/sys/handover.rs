//! Bytes that this user's other processes can read by a path, for as long as this process keeps them.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use tempfile::{NamedTempFile, TempPath};

const MAX_SIZE: u64 = 1 << 20;

pub enum Handover {
    /// Nothing is on disk, so nothing outlasts a kill.
    InMemory { path: PathBuf, _open: File },
    /// For a system on which one process cannot open another's files.
    OnDisk(TempPath),
}

impl Handover {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        if let Some(descriptors) = own_descriptors() {
            let file = super::files::in_memory(bytes)?;
            let path = descriptors.join(std::os::fd::AsRawFd::as_raw_fd(&file).to_string());
            return Ok(Self::InMemory { path, _open: file });
        }
        let mut file = NamedTempFile::with_prefix("qlane-")?;
        file.write_all(bytes)?;
        Ok(Self::OnDisk(file.into_temp_path()))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::InMemory { path, .. } => path,
            Self::OnDisk(path) => path,
        }
    }

    /// `None` once the process has gone. Its id, and so the path, may by then lead to a pipe or to another user's file.
    pub fn read(path: &Path) -> Option<Vec<u8>> {
        fs::metadata(path).ok().filter(|file| file.is_file() && file.uid() == rustix::process::geteuid().as_raw())?;
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(MAX_SIZE).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}

/// The directory through which others reach this process's open files.
#[cfg(target_os = "linux")]
fn own_descriptors() -> Option<PathBuf> {
    use rustix::process::{DumpableBehavior, dumpable_behavior};
    // The kernel closes the directory of a program that was given privileges.
    dumpable_behavior().ok().filter(|behavior| *behavior == DumpableBehavior::Dumpable)?;
    fs::canonicalize("/proc/self/fd").ok()
}

#[cfg(not(target_os = "linux"))]
fn own_descriptors() -> Option<PathBuf> {
    None
}

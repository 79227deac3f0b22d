//! Says which store is meant, so that the layers above need not know what kind it is.

use std::{
    ffi::OsStr,
    fmt,
    path::{Path, PathBuf},
    time::Duration,
};

use super::sqlite::{
    self, IfMissing,
    permissions::{self, Permissions},
};
use crate::{
    model::Result,
    sys::{files, mounts},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    File(PathBuf),
}

impl Address {
    /// The value of `QLANE_DB` that names it.
    pub fn as_os_str(&self) -> &OsStr {
        let Self::File(path) = self;
        path.as_os_str()
    }

    /// Whether a store has been created there.
    pub fn exists(&self) -> bool {
        let Self::File(path) = self;
        path.metadata().is_ok_and(|file| file.len() > 0)
    }

    pub fn is_writable(&self) -> bool {
        let Self::File(path) = self;
        !files::is_write_denied(path)
    }

    /// What is risky about where the store is, if that is worth saying each time that it is opened.
    pub fn warning(&self) -> Option<String> {
        let Self::File(path) = self;
        let kind = mounts::shared_file_system(path)?.name();
        Some(format!("{self} is on {kind}, where use from a second host would damage it; move it to a local disk"))
    }

    /// Where to put large temporary files. The system's directory for those may be in memory.
    pub fn scratch_dir(&self) -> &Path {
        let Self::File(path) = self;
        files::parent(path)
    }

    /// Sets who may use the store. Returns what changed, each to follow the word "Changed".
    pub fn set_permissions(&self, wanted: Permissions) -> Result<Vec<String>> {
        let Self::File(path) = self;
        permissions::set(path, wanted)
    }

    /// What stands in the way of the group that the store is shared with.
    pub fn obstacles_to_sharing(&self) -> Vec<String> {
        let Self::File(path) = self;
        permissions::obstacles_to_sharing(path)
    }

    /// Whether a file is part of the store, and so must be neither read nor replaced as a user's file.
    pub fn owns(&self, file: &rustix::fs::Stat) -> bool {
        let Self::File(path) = self;
        sqlite::owns(path, file)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_os_str().display().fmt(f)
    }
}

/// An address, with how the user arrived at it.
#[derive(Clone, Debug)]
pub struct Location {
    pub address: Address,
    /// The user named none. The default store appears on first use.
    pub is_default: bool,
    pub lock_timeout: Duration,
}

impl Location {
    pub fn of(address: Address) -> Self {
        Self { address, is_default: false, lock_timeout: Duration::from_secs(5) }
    }

    pub(super) fn creation(&self, creation: Creation) -> IfMissing {
        match creation {
            Creation::Allowed { mode } => IfMissing::Create { mode, with_directory: self.is_default },
            Creation::DefaultOnly if self.is_default => self.creation(Creation::PRIVATE),
            Creation::DefaultOnly => IfMissing::Refuse,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Creation {
    /// Only the default store may be created, so that a mistyped address is an error.
    DefaultOnly,
    Allowed {
        mode: u32,
    },
}

impl Creation {
    pub const PRIVATE: Self = Self::Allowed { mode: 0o600 };
}

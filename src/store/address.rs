//! Says which store is meant, so that the layers above need not know what kind it is.

use std::{
    ffi::OsStr,
    fmt, io,
    path::{Path, PathBuf},
    sync::LazyLock,
    time::Duration,
};

use super::{
    postgres::{self, Server},
    sqlite::{
        self, IfMissing,
        permissions::{self, Permissions},
    },
};
use crate::{
    model::{Error, Result},
    sys::{Handover, files, mounts},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    File(PathBuf),
    Postgres(Box<Server>),
}

impl Address {
    /// Tells a handler where its worker's login is. A password in a variable would reach other servers, and logs.
    pub const LOGIN_VARIABLE: &str = "QLANE_DB_LOGIN";

    /// Reads the value of `--db` or `QLANE_DB`.
    pub fn parse(text: PathBuf) -> Result<Self> {
        if !Server::is_meant_by(&text.to_string_lossy()) {
            return Ok(Self::File(text));
        }
        let url = text.to_str().ok_or_else(|| Error::usage("the PostgreSQL URL is not UTF-8"))?;
        let workers_login = std::env::var_os(Self::LOGIN_VARIABLE).and_then(|path| Handover::read(path.as_ref()));
        Ok(Self::Postgres(Box::new(Server::of_store(url, workers_login.as_deref())?)))
    }

    fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Postgres(_) => None,
        }
    }

    /// Whether workers on several hosts can use it.
    pub fn is_shared_by_hosts(&self) -> bool {
        self.file().is_none()
    }

    /// Whether this user alone can read it.
    pub fn is_private(&self) -> bool {
        self.file().is_some_and(permissions::is_private)
    }

    /// The value of `QLANE_DB` that names it. That never has a password.
    pub fn as_os_str(&self) -> &OsStr {
        match self {
            Self::File(path) => path.as_os_str(),
            Self::Postgres(server) => server.url().as_ref(),
        }
    }

    /// What a handler's own commands need besides `QLANE_DB`, for [`Self::LOGIN_VARIABLE`] to name.
    pub fn hand_over_login(&self) -> io::Result<Option<Handover>> {
        match self {
            Self::File(_) => Ok(None),
            Self::Postgres(server) => Handover::new(&serde_json::to_vec(&server.login)?).map(Some),
        }
    }

    /// Whether a store has been created there. One that cannot be looked at counts, and opening it says why.
    pub fn exists(&self) -> bool {
        match self {
            Self::File(path) => path.metadata().is_ok_and(|file| file.len() > 0),
            Self::Postgres(server) => postgres::exists(server).unwrap_or(true),
        }
    }

    /// What is risky about where the store is, if that is worth saying each time that it is opened.
    pub fn warning(&self) -> Option<String> {
        let kind = mounts::shared_file_system(self.file()?)?.name();
        Some(format!("{self} is on {kind}, where use from a second host would damage it; move it to a local disk"))
    }

    /// Where to put large temporary files. The system's directory for those may be in memory.
    pub fn scratch_dir(&self) -> &Path {
        static SYSTEM: LazyLock<PathBuf> = LazyLock::new(std::env::temp_dir);
        self.file().map_or(&SYSTEM, files::parent)
    }

    /// Sets who may use the store. Returns what changed, each to follow the word "Changed".
    pub fn set_permissions(&self, wanted: Permissions) -> Result<Vec<String>> {
        let no_file =
            || Error::usage("--mode and --group are for a file").hint("on PostgreSQL, GRANT says who may use it");
        permissions::set(self.file().ok_or_else(no_file)?, wanted)
    }

    /// What stands in the way of the group that the store is shared with.
    pub fn obstacles_to_sharing(&self) -> Vec<String> {
        self.file().map(permissions::obstacles_to_sharing).unwrap_or_default()
    }

    /// Whether a file is part of the store, and so must be neither read nor replaced as a user's file.
    pub fn owns(&self, file: &rustix::fs::Stat) -> bool {
        self.file().is_some_and(|path| sqlite::owns(path, file))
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

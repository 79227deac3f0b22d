//! The two halves of a restore: a private copy of the backup, and the store that it is to replace.

use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{Address, Store, sqlite};
use crate::model::{MessageId, Result};

/// A copy of a backup, which can be checked and changed while the backup stays as it is.
pub struct StagedBackup {
    pub store: Store,
    file: TempPath,
}

/// The store that a restore replaces, with every other process shut out of it.
pub struct Replaced(sqlite::LockedFile);

impl Replaced {
    pub fn lock(address: &Address) -> Result<Self> {
        let Address::File(path) = address else {
            return Err(crate::model::Error::system("restores are not written yet"));
        };
        sqlite::LockedFile::lock(path).map(Self)
    }

    /// The highest id that could be found in it.
    pub fn highest_id(&self) -> MessageId {
        self.0.highest_id
    }
}

impl StagedBackup {
    pub fn copy(backup: &Path, for_store: &Address) -> Result<Self> {
        let Address::File(path) = for_store else {
            return Err(crate::model::Error::system("restores are not written yet"));
        };
        let file = sqlite::copy_backup(backup, path)?;
        Ok(Self { store: Store::connect(&Address::File(file.to_path_buf()))?, file })
    }

    /// Returns where the old file was put, if it was too damaged to be written over.
    pub fn install(self, replaced: Replaced) -> Result<Option<PathBuf>> {
        drop(self.store);
        replaced.0.replace_with(self.file)
    }
}

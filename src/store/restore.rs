//! The two halves of a restore: a private copy of the backup, and the store that it is to replace.

use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{Address, Store, postgres, sqlite};
use crate::model::{MessageId, Result};

/// A copy of a backup, which can be checked and changed while the backup stays as it is.
pub struct StagedBackup {
    pub store: Store,
    file: TempPath,
}

/// The store that a restore replaces, which has been found not to be in use.
pub enum Replaced {
    File(Box<sqlite::LockedFile>),
    Schema(Box<postgres::IdleSchema>),
}

impl Replaced {
    pub fn lock(address: &Address) -> Result<Self> {
        Ok(match address {
            Address::File(path) => Self::File(Box::new(sqlite::LockedFile::lock(path)?)),
            Address::Postgres(server) => Self::Schema(Box::new(postgres::IdleSchema::find(server)?)),
        })
    }

    /// The highest id that could be found in it.
    pub fn highest_id(&self) -> MessageId {
        match self {
            Self::File(file) => file.highest_id,
            Self::Schema(schema) => schema.highest_id,
        }
    }
}

impl StagedBackup {
    pub fn copy(backup: &Path, for_store: &Address) -> Result<Self> {
        let file = match for_store {
            Address::File(path) => sqlite::copy_backup(backup, path)?,
            Address::Postgres(_) => sqlite::copy_backup_privately(backup, for_store.scratch_dir())?,
        };
        Ok(Self { store: Store::connect(&Address::File(file.to_path_buf()))?, file })
    }

    /// Has the copy go by the address of the store that it will replace, so that the rules of that store apply to it.
    pub fn stand_in_for(&mut self, address: &Address) {
        self.store.address = address.clone();
    }

    /// Returns where the old file was put, if it was too damaged to be written over.
    pub fn install(self, replaced: Replaced) -> Result<Option<PathBuf>> {
        drop(self.store);
        match replaced {
            Replaced::File(file) => file.replace_with(self.file),
            Replaced::Schema(schema) => schema.replace_with(&self.file).map(|()| None),
        }
    }
}

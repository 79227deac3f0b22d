//! Turns SQLite's errors into ones that name the file and the next step.

use std::os::unix::fs::MetadataExt;

use rusqlite::ErrorCode;

use super::Store;
use crate::{
    model::{Error, ErrorKind, Span},
    sys::{files, user},
};

/// Stands for the file's name in a message until [`Store::explain`] fills it in.
const FILE: &str = "the queue file";
const NO_ACCESS: &str = "cannot open or write the queue file";

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked | ErrorCode::FileLockingProtocolFailed) => {
                Self::new(ErrorKind::Locked, "the file is locked")
            }
            Some(ErrorCode::NotADatabase) => foreign(),
            Some(ErrorCode::DatabaseCorrupt) => damaged(error),
            Some(ErrorCode::DiskFull) => {
                Self::system(format!("no room to write {FILE}: the disk is full")).hint("free some space and try again")
            }
            Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
                Self::system(format!("{NO_ACCESS}: {error}"))
            }
            Some(ErrorCode::SystemIoFailure) => Self::system(format!("cannot read or write {FILE}: {error}"))
                .hint("check the disk, its free space and any file size limit"),
            Some(_) => Self::system(format!("{FILE} reported: {error}")),
            None => damaged(error),
        }
    }
}

pub(super) fn foreign() -> Error {
    Error::system(format!("{FILE} is not a qlane database, and was left untouched"))
        .hint("name another file with --db or QLANE_DB")
}

pub(super) fn damaged(detail: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("{FILE} is damaged: {detail}"))
        .hint("run `qlane db check`; `qlane db restore` brings back a backup")
}

/// A commit that fails on I/O may have reached the disk all the same.
pub(super) fn commit_failed(error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::SystemIoFailure) => {
            Error::system(format!("it is unknown whether the change reached {FILE}: {error}"))
                .hint("check the disk, then look before you repeat it; --dedup makes an enqueue safe to repeat")
        }
        _ => error.into(),
    }
}

impl Store {
    pub(super) fn explain(&self, error: Error) -> Error {
        if error.kind == ErrorKind::Locked {
            let waited = Span::from(self.lock_timeout.get());
            return Error::new(ErrorKind::Locked, format!("{} stayed locked for {waited}", self.path.display()))
                .hint("another process is writing to it; try again, or raise --lock-timeout");
        }
        name_file(error, &self.path)
    }
}

pub(super) fn name_file(mut error: Error, path: &std::path::Path) -> Error {
    if !matches!(error.kind, ErrorKind::System | ErrorKind::Damaged) {
        return error;
    }
    if error.message.starts_with(NO_ACCESS) {
        // Another user's query can leave the -wal and -shm files behind, owned by that user.
        let companions = ["", "-wal", "-shm"].map(|suffix| files::with_suffix(path, suffix));
        let barred = companions.iter().map(AsRef::as_ref).chain([files::parent(path)]).find_map(|file| {
            let metadata = file.metadata().ok()?;
            rustix::fs::access(file, rustix::fs::Access::READ_OK | rustix::fs::Access::WRITE_OK).err()?;
            let (owner, mode) = (user::name_of(metadata.uid()), metadata.mode() & 0o777);
            Some(format!("{} belongs to {owner} with mode {mode:04o}; run as that user, or change it", file.display()))
        });
        error.hint = barred.or(Some("check the permissions of the file and its directory".to_owned()));
    }
    error.message = error.message.replacen(FILE, &path.display().to_string(), 1);
    error
}

//! Turns what went wrong into an error that names the file and the next step.
//!
//! Code in this folder passes errors on with anyhow. Where one leaves the folder, [`explain`] looks at its cause.

use std::{fmt, os::unix::fs::MetadataExt, path::Path, time::Duration};

use rusqlite::ErrorCode;

use crate::{
    model::{Error, ErrorKind},
    sys::{files, group, user},
};

/// What qlane itself finds wrong with a file.
#[derive(Debug)]
pub enum Problem {
    Foreign,
    Newer {
        found: usize,
        known: usize,
    },
    NoSharedMemory,
    /// This user lacks the permission.
    Denied,
    /// A read without the log was overtaken by a checkpoint.
    ChangedWhileRead,
    /// Its tables contradict each other, in this way.
    Inconsistent(String),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Foreign => f.write_str("is not a qlane database, and was left untouched"),
            Self::Newer { found, known } => write!(f, "is from a newer qlane (format {found}, not {known})"),
            Self::NoSharedMemory => f.write_str("is on a file system without shared memory"),
            Self::Denied => f.write_str("is closed to this user"),
            Self::ChangedWhileRead => f.write_str("changed while it was being read"),
            Self::Inconsistent(detail) => write!(f, "is damaged: {detail}"),
        }
    }
}

impl std::error::Error for Problem {}

const AFTER_DAMAGE: &str = "run `qlane db check`; `qlane db restore` brings back a backup";

fn code(error: &anyhow::Error) -> Option<ErrorCode> {
    error.downcast_ref::<rusqlite::Error>()?.sqlite_error_code()
}

pub fn is_locked(error: &anyhow::Error) -> bool {
    matches!(
        code(error),
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked | ErrorCode::FileLockingProtocolFailed)
    )
}

pub fn is_denied(error: &anyhow::Error) -> bool {
    matches!(code(error), Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied))
}

pub fn explain(error: anyhow::Error, path: &Path, lock_timeout: Duration) -> Error {
    let file = path.display();
    if let Some(problem) = error.downcast_ref::<Problem>() {
        return describe(problem, path);
    }
    if is_locked(&error) {
        return Error::locked(file, lock_timeout);
    }
    let Some(sqlite) = error.downcast_ref::<rusqlite::Error>() else { return error.into() };
    // rusqlite repeats its cause in its own text, so the chain is cut here to say it once.
    let cause = anyhow::Error::msg(sqlite.to_string());
    if let rusqlite::Error::FromSqlConversionFailure(_, _, json) = sqlite
        && json.is::<serde_json::Error>()
    {
        return Error::undecodable("options of a message", anyhow::Error::msg(json.to_string()));
    }
    let system = |cause| Error::caused_by(ErrorKind::System, cause);
    match sqlite.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => describe(&Problem::Foreign, path),
        // Without a code, a column held a value of the wrong type or out of range. qlane's own statements break no
        // constraint of a sound file, and name no table or column that it lacks, which is the code `Unknown`.
        Some(
            ErrorCode::DatabaseCorrupt | ErrorCode::ConstraintViolation | ErrorCode::TypeMismatch | ErrorCode::Unknown,
        )
        | None => Error::caused_by(ErrorKind::Damaged, cause).at(format_args!("{file} is damaged")).hint(AFTER_DAMAGE),
        Some(ErrorCode::DiskFull) => {
            Error::system(format!("no room to write {file}: the disk is full")).hint("free some space and try again")
        }
        Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
            system(cause).at(format_args!("cannot open or write {file}")).hint(access_hint(path))
        }
        Some(ErrorCode::SystemIoFailure) => system(cause)
            .at(format_args!("cannot read or write {file}"))
            .hint("check the disk, its free space and any file size limit"),
        Some(_) => system(cause).at(format_args!("{file} reported")),
    }
}

/// A commit that fails on I/O may have reached the disk all the same.
pub fn explain_commit(error: anyhow::Error, path: &Path, lock_timeout: Duration) -> Error {
    if code(&error) != Some(ErrorCode::SystemIoFailure) {
        return explain(error, path, lock_timeout);
    }
    Error::system(format!("it is unknown whether the change reached {}: {error}", path.display()))
        .hint("check the disk, then look before you repeat it; --dedup makes an enqueue safe to repeat")
}

fn describe(problem: &Problem, path: &Path) -> Error {
    let (kind, hint) = match problem {
        Problem::Foreign => (ErrorKind::System, "name another file with --db or QLANE_DB"),
        Problem::Newer { .. } => (ErrorKind::System, "it was left untouched; upgrade qlane"),
        Problem::NoSharedMemory => (ErrorKind::System, "keep it on a local disk"),
        Problem::Denied => {
            return Error::system(format!("cannot open or write {}", path.display())).hint(access_hint(path));
        }
        Problem::ChangedWhileRead => (ErrorKind::Locked, "try again"),
        Problem::Inconsistent(_) => (ErrorKind::Damaged, AFTER_DAMAGE),
    };
    Error::new(kind, format!("{} {problem}", path.display())).hint(hint)
}

/// Names the file or directory that this user may not write to. Another user's query can leave the -wal and
/// -shm files behind, owned by that user.
fn access_hint(path: &Path) -> String {
    use rustix::fs::{Access, access};
    let companions = ["", "-wal", "-shm"].map(|suffix| files::with_suffix(path, suffix));
    for file in companions.iter().map(AsRef::as_ref).chain([files::parent(path)]) {
        if let Ok(metadata) = file.metadata()
            && access(file, Access::READ_OK | Access::WRITE_OK).is_err()
        {
            let owner = user::name_of(metadata.uid());
            let group = group::name_of(metadata.gid());
            let mode = metadata.mode() & 0o777;
            return format!(
                "{} belongs to {owner}:{group} with mode {mode:04o}; run as that user, or change it",
                file.display()
            );
        }
    }
    "check the permissions of the file and its directory".to_owned()
}

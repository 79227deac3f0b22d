//! File operations that differ between systems, or that must be atomic.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    os::unix::fs::PermissionsExt,
    path::{Component, Path, PathBuf},
};

use crate::model::{Error, ErrorKind, Result, Scheme};

/// A small text file, without the byte order mark and line ends that editors add. `option` is what named it.
pub fn read_small_text(option: &str, path: &str) -> Result<String> {
    let mut text = String::new();
    let read = File::open(path).and_then(|file| {
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(file.take(4 << 20))
            .read_to_string(&mut text)
    });
    read.map_err(|error| {
        Error::caused_by(ErrorKind::Usage, error).at(format_args!("cannot read {option} {path}")).hint("check the path")
    })?;
    Ok(text.trim_matches(['\r', '\n']).to_owned())
}

/// The secrets in a queue's `--accept-secret-file`.
pub fn read_accepted_secrets(scheme: Scheme, path: &str) -> Result<Vec<String>> {
    scheme.secrets(&read_small_text("--accept-secret-file", path)?).map_err(|error| error.at(path))
}

/// `path` with something added to its file name.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether `path` exists, and this user may not write to it.
pub fn is_write_denied(path: &Path) -> bool {
    use rustix::{
        fs::{Access, AtFlags, CWD, accessat},
        io::Errno,
    };
    matches!(accessat(CWD, path, Access::WRITE_OK, AtFlags::EACCESS), Err(Errno::ACCESS | Errno::PERM | Errno::ROFS))
}

/// The current directory as the shell names it, with its symbolic links. Like `pwd -L`, this takes `$PWD` only
/// if it is absolute, has no `..` and leads here, since a parent may have changed directory without setting it.
pub fn working_dir() -> io::Result<PathBuf> {
    if let Some(named) = std::env::var_os("PWD").map(PathBuf::from)
        && named.is_absolute()
        && named.components().all(|part| part != Component::ParentDir)
        && let Some(here) = Fingerprint::of(Path::new("."))
        && Fingerprint::is_same_file(Some(here), Fingerprint::of(&named))
    {
        return Ok(named.components().collect());
    }
    std::env::current_dir()
}

pub fn free_space(path: &Path) -> Option<u64> {
    rustix::fs::statvfs(path).ok().map(|system| system.f_bavail.saturating_mul(system.f_frsize))
}

/// A nameless file that holds all of `bytes`. Unlike a pipe, it stays whole if this process dies.
pub fn in_memory(bytes: &[u8]) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let memory = rustix::fs::memfd_create("payload", rustix::fs::MemfdFlags::CLOEXEC).ok().map(File::from);
    #[cfg(not(target_os = "linux"))]
    let memory = None;
    let mut file = memory.map_or_else(tempfile::tempfile, Ok)?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

/// Puts what was written to a file on disk. A pipe or a terminal needs nothing.
pub fn sync_if_regular(fd: std::os::fd::BorrowedFd) -> io::Result<()> {
    let file = File::from(fd.try_clone_to_owned()?);
    if file.metadata()?.is_file() { file.sync_data() } else { Ok(()) }
}

/// The first position from `start` on that has not been discarded.
pub fn next_data(file: &File, start: u64) -> u64 {
    #[cfg(target_os = "linux")]
    return rustix::fs::seek(file, rustix::fs::SeekFrom::Data(start)).unwrap_or(start);
    #[cfg(not(target_os = "linux"))]
    return (file, start).1;
}

/// Gives the disk space of part of a file back, where the system can.
pub fn discard_range(file: &File, start: u64, length: u64) {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::FallocateFlags as Flags;
        let _ = rustix::fs::fallocate(file, Flags::PUNCH_HOLE | Flags::KEEP_SIZE, start, length);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (file, start, length);
}

/// Writes a file so that readers see all of it or none, and a power cut does not undo it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let readable = fs::Permissions::from_mode(0o666);
    let mut file = tempfile::Builder::new().prefix(".qlane-").permissions(readable).tempfile_in(parent(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    sync_parent(path)
}

pub fn sync_parent(path: &Path) -> io::Result<()> {
    File::open(parent(path))?.sync_all()
}

/// Lifts the soft limit on open files if it is below `wanted`. Handlers inherit the limit, so it
/// is left alone when it suffices.
pub fn allow_open_files(wanted: u64) {
    use rustix::process::{Resource, getrlimit, setrlimit};
    let mut limit = getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < wanted) {
        limit.current = Some(limit.maximum.map_or(wanted, |maximum| maximum.min(wanted)));
        let _ = setrlimit(Resource::Nofile, limit);
    }
}

/// Enough about a file to tell that it has been written or replaced, without opening it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// The device and the inode.
    identity: (u64, u64),
    size: u64,
    /// The modification time, in seconds and nanoseconds.
    changed: (i64, i64),
}

impl Fingerprint {
    pub fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let file = path.metadata().ok()?;
        Some(Self { identity: (file.dev(), file.ino()), size: file.len(), changed: (file.mtime(), file.mtime_nsec()) })
    }

    pub fn is_same_file(a: Option<Self>, b: Option<Self>) -> bool {
        a.map(|fingerprint| fingerprint.identity) == b.map(|fingerprint| fingerprint.identity)
    }
}

//! Files that users name: finding them again later, and reading them now.

use std::{
    fs::File,
    io::{self, Read},
    os::fd::AsFd,
    path::{Path, PathBuf},
};

use crate::{
    input::anchor,
    model::{Error, Result, Settings, Target, text},
    output::{self, terminal},
    store::Address,
    sys::{files, mounts},
};

pub fn current_dir() -> Result<PathBuf> {
    files::working_dir().map_err(|error| Error::usage(format!("cannot find the current directory: {error}")))
}

/// A path that means the same to a worker started anywhere.
pub fn absolute(path: impl AsRef<Path>) -> Result<String> {
    anchor::path(".".as_ref(), path)
}

pub fn anchor(settings: &mut Settings) -> Result<()> {
    anchor::settings(".".as_ref(), settings)
}

pub fn anchor_target(target: &mut Target) -> Result<()> {
    anchor::target(".".as_ref(), target)
}

/// Refuses to write over the queue's own files, or over something that is not a file.
pub fn check_replaceable(store: &Address, path: &Path) -> Result<()> {
    if path.is_dir() {
        return Err(Error::usage(format!("{} is a directory", path.display())).hint("name a file in it"));
    }
    if rustix::fs::stat(path).is_ok_and(|file| store.owns(&file) || !path.is_file()) {
        return Err(Error::usage(format!("{} is the queue's own file, or not a file at all", path.display()))
            .hint("name another"));
    }
    Ok(())
}

/// Opens a file to read, where `-` is stdin.
pub fn open(store: &Address, path: &Path) -> Result<Box<dyn Read + Send>> {
    let unreadable = |error| Error::usage(format!("cannot read {}: {error}", name(path))).hint("check the path");
    let metadata = stat(path).map_err(unreadable)?;
    if store.owns(&metadata) {
        return Err(
            Error::usage(format!("{} is the queue's own file", name(path))).hint("copy it with `qlane db backup`")
        );
    }
    if rustix::fs::FileType::from_raw_mode(metadata.st_mode).is_dir() {
        return Err(unreadable(io::ErrorKind::IsADirectory.into()));
    }
    if !is_stdin(path) {
        return Ok(Box::new(File::open(path).map_err(unreadable)?));
    }
    if terminal::is_attended() {
        output::note("Reading from the terminal; end with Ctrl-D.");
    }
    Ok(Box::new(io::stdin()))
}

/// Whether it is something that may never end, such as a pipe or a terminal.
pub fn is_stream(path: &Path) -> bool {
    stat(path).is_ok_and(|file| !rustix::fs::FileType::from_raw_mode(file.st_mode).is_file())
}

fn stat(path: &Path) -> io::Result<rustix::fs::Stat> {
    Ok(if is_stdin(path) { rustix::fs::fstat(io::stdin().as_fd()) } else { rustix::fs::stat(path) }?)
}

/// The size of a plain file on a local disk, which can be read without waiting for anyone.
pub fn local_size(path: &Path) -> Option<u64> {
    let is_local = !is_stdin(path) && mounts::shared_file_system(path).is_none();
    path.metadata().ok().filter(|file| is_local && file.is_file()).map(|file| file.len())
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

/// Reads one payload, stopping as soon as it is too large.
pub fn read_payload(store: &Address, path: &Path) -> Result<Vec<u8>> {
    let mut payload = Vec::new();
    let read = open(store, path)?.take(text::MAX_PAYLOAD as u64 + 1).read_to_end(&mut payload);
    read.map_err(|error| Error::system(format!("cannot read {}: {error}", name(path))))?;
    if payload.len() > text::MAX_PAYLOAD { Err(text::payload_too_large()) } else { Ok(payload) }
}

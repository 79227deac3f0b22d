//! Files that users name: finding them again later, and reading them now.

use std::{
    fs::File,
    io::{self, Read},
    os::fd::AsFd,
    path::{Path, PathBuf},
};

use crate::{
    model::{Error, Handler, Result, Settings, Target, text},
    output::{self, terminal},
    store::Store,
};

pub fn current_dir() -> Result<PathBuf> {
    std::env::current_dir().map_err(|error| Error::usage(format!("cannot find the current directory: {error}")))
}

/// A path that means the same to a worker started anywhere.
pub fn absolute(path: impl AsRef<Path>) -> Result<String> {
    let path = path.as_ref();
    let unusable = || Error::usage(format!("'{}' is not a usable path", path.display())).hint("give one in UTF-8");
    std::path::absolute(path).map_err(|_| unusable())?.into_os_string().into_string().map_err(|_| unusable())
}

/// Makes the paths in settings absolute, and notes where a command was set.
pub fn anchor(settings: &mut Settings) -> Result<()> {
    if matches!(settings.handler(), Handler::Exec(_) | Handler::Stream(_)) {
        settings.set_in = Some(absolute(current_dir()?)?);
    }
    let Settings { dir, to_dir, secret_file, header_file, ca_file, .. } = settings;
    for path in [dir, to_dir, secret_file, header_file, ca_file].into_iter().flatten() {
        *path = absolute(&*path)?;
    }
    crate::handler::check_files(settings)
}

/// Does for a notice's target what [`anchor`] does for settings.
pub fn anchor_target(target: &mut Target) -> Result<()> {
    if target.notify_exec.is_some() && target.dir.is_none() {
        target.dir = Some(absolute(current_dir()?)?);
    }
    for path in [&mut target.dir, &mut target.secret_file, &mut target.header_file].into_iter().flatten() {
        *path = absolute(&*path)?;
    }
    crate::handler::check_files(&target.http_settings())
}

/// Refuses to write over the queue's own files, or over something that is not a file.
pub fn check_replaceable(store: &Store, path: &Path) -> Result<()> {
    if rustix::fs::stat(path).is_ok_and(|file| store.is_own_file(&file) || !path.is_file()) {
        return Err(Error::usage(format!("{} is the queue's own file, or not a file at all", path.display()))
            .hint("name another"));
    }
    Ok(())
}

/// Opens a file to read, where `-` is stdin.
pub fn open(store: &Store, path: &Path) -> Result<Box<dyn Read + Send>> {
    let unreadable = |error| Error::usage(format!("cannot read {}: {error}", name(path))).hint("check the path");
    let metadata = match is_stdin(path) {
        true => rustix::fs::fstat(io::stdin().as_fd()).map_err(io::Error::from),
        false => rustix::fs::stat(path).map_err(io::Error::from),
    };
    let metadata = metadata.map_err(unreadable)?;
    if store.is_own_file(&metadata) {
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

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

/// Reads one payload, stopping as soon as it is too large.
pub fn read_payload(store: &Store, path: &Path) -> Result<Vec<u8>> {
    let mut payload = Vec::new();
    let read = open(store, path)?.take(text::MAX_PAYLOAD as u64 + 1).read_to_end(&mut payload);
    read.map_err(|error| Error::system(format!("cannot read {}: {error}", name(path))))?;
    if payload.len() > text::MAX_PAYLOAD { Err(text::payload_too_large()) } else { Ok(payload) }
}

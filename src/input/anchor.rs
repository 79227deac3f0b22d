//! Makes the paths in a definition mean the same to a worker that is started anywhere.

use std::path::{Path, PathBuf};

use crate::{
    handler,
    model::{Error, Result, Settings, Target},
    sys::files,
};

/// Makes a path absolute, and keeps its symbolic links. `base` is where relative paths start, and may itself be relative.
pub fn path(base: &Path, path: impl AsRef<Path>) -> Result<String> {
    let path = path.as_ref();
    let unusable = || Error::usage(format!("'{}' is not a usable path", path.display())).hint("give one in UTF-8");
    if path.as_os_str().is_empty() {
        return Err(unusable());
    }
    let mut absolute = base.join(path);
    if absolute.is_relative() {
        absolute = files::working_dir().map_err(|_| unusable())?.join(absolute);
    }
    // Collecting the components drops a trailing slash.
    let tidy: PathBuf = absolute.components().collect();
    tidy.into_os_string().into_string().map_err(|_| unusable())
}

fn all<const N: usize>(base: &Path, paths: [&mut Option<String>; N]) -> Result<()> {
    for given in paths.into_iter().flatten() {
        *given = path(base, &*given)?;
    }
    Ok(())
}

/// Makes a queue's paths absolute, notes where its command was set, and refuses files that the handler could not use.
pub fn settings(base: &Path, settings: &mut Settings) -> Result<()> {
    if settings.handler().shell_command().is_some() {
        settings.set_in = Some(path(base, ".")?);
    }
    let Settings { dir, to_dir, secret_file, header_file, ca_file, accept_secret_file, .. } = settings;
    all(base, [dir, to_dir, secret_file, header_file, ca_file, accept_secret_file])?;
    if let Some(path) = &settings.accept_secret_file {
        files::read_accepted_secrets(settings.accept.unwrap_or_default(), path)?;
    }
    handler::check_files(settings)
}

pub fn target(base: &Path, target: &mut Target) -> Result<()> {
    if target.notify_exec.is_some() {
        target.dir.get_or_insert_with(|| ".".to_owned());
    }
    all(base, [&mut target.dir, &mut target.secret_file, &mut target.header_file])?;
    handler::check_files(&target.http_settings())
}

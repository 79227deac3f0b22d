//! Starts a worker that outlives this command and its terminal.

use std::{
    fs::{self, File},
    io::{self, Read, Seek},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

use anyhow::Context as _;

use super::context;
use crate::{
    cli::prelude::*,
    store::Address,
    sys::{daemon, files},
};

/// A longer log is set aside when the next worker starts.
const MAX_LOG: u64 = 10 << 20;

#[derive(Default, Serialize)]
pub struct Detached {
    pub pid: u32,
    pub log: PathBuf,
}

impl Row for Detached {
    const COLUMNS: &[&str] = &["pid", "log"];
    const ID: &str = "pid";
}

/// Returns once the worker is listed. `options` are those of `run-workers`.
pub fn start_worker(address: &Address, options: &[String]) -> Result<Detached> {
    // Each user of a shared store needs a log of their own.
    let log = if address.is_private() {
        files::with_suffix(address.as_os_str().as_ref(), ".log")
    } else {
        context::state_dir()?.join("worker.log")
    };
    let mut file = open_log(&log).with_context(|| format!("cannot open {}", log.display()))?;
    let mut start = || {
        let log_start = file.seek(io::SeekFrom::End(0))?;
        let login = address.hand_over_login()?;
        let mut command = daemon::command()?;
        command.args(["run-workers", "--detached"]).args(options).env("QLANE_DB", address.as_os_str());
        command.envs(login.as_ref().map(|login| (Address::LOGIN_VARIABLE, login.path())));
        command.envs(std::env::var_os("QLANE_HOST").map(|label| ("QLANE_HOST", label)));
        daemon::start(command, file.try_clone()?)?.ok_or_else(|| {
            let mut said = String::new();
            let _ = file.seek(io::SeekFrom::Start(log_start)).and_then(|_| file.read_to_string(&mut said));
            io::Error::other(said.lines().next().unwrap_or("it exited").trim_start_matches("error: "))
        })
    };
    let pid = start().map_err(|cause| {
        Error::system(format!("cannot start a worker: {cause}")).hint("start one with `qlane run-workers`")
    })?;
    Ok(Detached { pid, log })
}

fn open_log(path: &Path) -> io::Result<File> {
    fs::DirBuilder::new().recursive(true).mode(0o700).create(files::parent(path))?;
    if path.metadata().is_ok_and(|log| log.len() > MAX_LOG) {
        fs::rename(path, files::with_suffix(path, ".old"))?;
    }
    File::options().read(true).append(true).create(true).mode(0o600).open(path)
}

//! Finds out when a command is given, and not when it runs, that its program cannot be run.

use std::{ffi::OsString, os::unix::ffi::OsStrExt};

use crate::{
    cli::prelude::*,
    intake::{Accepted, hosts},
    model::{Command, Options, OsText, text},
    output::terminal::Stream,
    store::Tx,
    sys,
};

pub fn words(args: Vec<OsString>) -> Result<Vec<OsText>> {
    if args.first().is_some_and(|program| program.is_empty()) {
        return Err(Error::usage("the program's name is empty").hint("write `-- PROGRAM ARG...`"));
    }
    Ok(args.into_iter().map(OsText::from).collect())
}

fn missing(command: &Command) -> Option<&OsText> {
    let is_missing = |program: &&OsText| {
        sys::find_program(program.as_os_str(), command.path(), command.dir.as_os_str().as_ref()).is_none()
    };
    command.args.first().filter(is_missing)
}

fn shell_hint(line: &OsText) -> String {
    format!("no shell reads the command; for that, write `-- sh -c {}`", text::quote(&line.lossy()))
}

/// No earlier job will build a program with such a name. A path may have a space in it, though.
pub fn refuse_shell_line(command: &Command) -> Result<()> {
    let is_shell_line = |program: &&OsText| {
        let bytes = program.as_os_str().as_bytes();
        let first_word = bytes.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        bytes.iter().any(|byte| b"\n|&;<>$`*".contains(byte)) || (first_word != bytes && !first_word.contains(&b'/'))
    };
    match command.args.first().filter(is_shell_line).and_then(|_| missing(command)) {
        Some(line) => Err(Error::usage(format!("there is no program '{}'", line.lossy())).hint(shell_hint(line))),
        None => Ok(()),
    }
}

/// Refuses a message that has just been added if it would fail at once. Otherwise an earlier job may yet build the
/// program, or another host may have it.
pub fn refuse_if_missing(tx: &Tx, added: &Accepted, options: &Options) -> Result<()> {
    let queue = &added.queue;
    let is_delayed = options.delay.is_some() || options.at.is_some() || options.dedup.debounce.is_some();
    let runs_here = hosts::here(tx).is_none_or(|here| queue.settings.bound_host() == Some(here));
    if added.duplicate || is_delayed || !options.after.is_empty() || !runs_here || !queue.is_open(tx.is_shut_down()) {
        return Ok(());
    }
    match options.command.as_ref().and_then(missing) {
        Some(program) if tx.counts(queue.id).map(|counts| counts.open() == 1 && counts.heads() == 1)? => {
            let hint = match program.lossy() {
                name if name.contains(' ') => shell_hint(program),
                name if name.contains('/') => "check its path".to_owned(),
                _ => "check its name and PATH; a shell's aliases and functions are no programs".to_owned(),
            };
            Err(Error::usage(format!("there is no program '{}', so nothing was queued", program.lossy())).hint(hint))
        }
        _ => Ok(()),
    }
}

pub fn warn_if_missing(command: &Command) {
    if Stream::Err.is_terminal()
        && let Some(program) = missing(command)
    {
        output::warn(format!("there is no program '{}' yet", program.lossy()));
    }
}

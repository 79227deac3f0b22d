//! Reads a user's crontab as Debian's cron and cronie do.

mod syntax;
#[cfg(test)]
mod tests;
mod times;

use std::{
    ffi::OsStr,
    io::Read,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use super::{Charset, each_line, lines::Lines, text};
use crate::{
    model::{AT_BOOT, Command, Error, OsText, Result, address, text::shorten},
    sys::{
        calendar::{self, Calendar},
        clock,
    },
};

/// Accounts that system crontabs often name, and that this machine may lack.
const SYSTEM_USERS: [&str; 3] = ["root", "www-data", "nobody"];
/// Words that a command can start with and that are no programs.
const SHELL_WORDS: [&str; 22] = [
    "alias", "builtin", "case", "cd", "command", "declare", "eval", "exec", "exit", "export", "for", "if", "read",
    "set", "source", "time", "trap", "ulimit", "umask", "unset", "until", "while",
];

/// Whose crontab it is.
pub struct Owner {
    pub name: String,
    pub home: PathBuf,
    /// Finds a program on their machine, given a PATH and a working directory.
    pub find_program: fn(&OsStr, Option<&OsStr>, &Path) -> Option<PathBuf>,
    /// Whether their machine has an account of that name.
    pub is_account: fn(&str) -> bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub line: u64,
    pub cron: String,
    pub tz: Option<String>,
    pub mail: Vec<String>,
    pub command: Command,
}

#[derive(Default)]
pub struct Crontab {
    pub jobs: Vec<Job>,
    /// What will not go as the file says, each with its line.
    pub warnings: Vec<(u64, String)>,
    /// It has not even a comment, as when `crontab -l` has failed.
    pub is_blank: bool,
}

struct Reader<'a> {
    owner: &'a Owner,
    crontab: Crontab,
    variables: Vec<(String, OsText)>,
    tz: Option<String>,
    mail: Vec<String>,
    /// A comment has named the columns, with one for the user.
    has_user_heading: bool,
}

pub fn read(source: impl Read, owner: &Owner) -> Result<Crontab> {
    let defaults = [
        ("SHELL", "/bin/sh".into()),
        ("PATH", "/usr/bin:/bin".into()),
        ("HOME", owner.home.clone().into()),
        ("LOGNAME", owner.name.as_str().into()),
    ];
    let mut reader = Reader {
        owner,
        crontab: Crontab { is_blank: true, ..Crontab::default() },
        variables: defaults.map(|(name, value)| (name.to_owned(), value)).into(),
        tz: calendar::local_zone(),
        mail: Vec::new(),
        has_user_heading: false,
    };
    let (source, read_as) = text::open(source, Some(Charset::Unmarked))?;
    each_line(Lines::new(source), read_as, &mut |number, line| {
        reader.line(number, line.trim_ascii_start()).map_err(|error| explain(error, line).on_line(number))
    })?;
    Ok(reader.crontab)
}

/// Names what cannot be seen, if that may be why a line was refused.
fn explain(error: Error, line: &[u8]) -> Error {
    if String::from_utf8_lossy(line).contains('\u{a0}') {
        return error.hint("the line has a no-break space; replace it with a plain one");
    }
    error
}

pub fn system_crontab(evidence: String) -> Error {
    Error::usage(format!("{evidence}, so this is a system crontab, which has a user column before the command"))
        .hint("take that column out, and import each user's lines as that user")
}

impl Reader<'_> {
    fn line(&mut self, number: u64, line: &[u8]) -> Result<()> {
        self.crontab.is_blank &= line.is_empty();
        if line.contains(&0) {
            return Err(Error::usage("it has a NUL byte").hint("save the file as UTF-8 text"));
        }
        if line.starts_with(b"#") {
            let words: Vec<_> = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
            self.has_user_heading |=
                words.windows(3).any(|three| matches!(three, [b"dow" | b"*", b"user" | b"user-name", b"command"]));
        } else if let Some((name, value)) = syntax::assignment(line) {
            self.variable(number, name, value)?;
        } else if !line.is_empty() {
            self.job(number, line)?;
        }
        Ok(())
    }

    fn warn(&mut self, number: u64, warning: impl Into<String>) {
        self.crontab.warnings.push((number, warning.into()));
    }

    fn variable(&mut self, number: u64, name: &[u8], value: &[u8]) -> Result<()> {
        let name =
            str::from_utf8(name).map_err(|_| Error::usage("the variable's name is not UTF-8").hint("rename it"))?;
        let value = syntax::value(value).ok_or_else(|| {
            Error::usage(format!("the quotes in the value of {} do not enclose all of it", shorten(name, 40)))
                .hint("close them at the end of the line; a comment needs a line of its own")
        })?;
        let text = String::from_utf8_lossy(value);
        match name {
            "MAILTO" => self.mail = recipients(&text)?,
            "CRON_TZ" if value.is_empty() => self.tz = calendar::local_zone(),
            "CRON_TZ" => {
                Calendar::new("@daily", Some(&text))?;
                self.tz = Some(text.into_owned());
            }
            "SHELL" | "HOME" if value.is_empty() => {
                return Err(Error::usage(format!("{name} is empty")).hint("give a path, or take the line out"));
            }
            "MAILFROM" => self.warn(number, "MAILFROM sets no sender; use `qlane config set mail.from ADDR`"),
            "RANDOM_DELAY" => self.warn(number, "RANDOM_DELAY delays nothing; use `qlane schedule set NAME --delay D`"),
            "PATH" if text.contains(['$', '~']) => self.warn(number, "as under cron, nothing in PATH is expanded"),
            // cron does not let a crontab change it.
            "LOGNAME" => return Ok(()),
            "QLANE_DB" => {
                self.warn(number, "QLANE_DB is left out: a job's qlane commands use this store, unless given --db");
                return Ok(());
            }
            _ => {}
        }
        self.variables.retain(|(known, _)| known != name);
        self.variables.push((name.to_owned(), OsStr::from_bytes(value).into()));
        Ok(())
    }

    fn value_of(&self, name: &str) -> &OsStr {
        self.variables.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_os_str()).unwrap_or_default()
    }

    fn job(&mut self, number: u64, line: &[u8]) -> Result<()> {
        // A dash only keeps cronie from logging the job. Before a number, it is more likely a mistake.
        let line = line.strip_prefix(b"-").filter(|rest| matches!(rest.first(), Some(b'*' | b'@'))).unwrap_or(line);
        let (cron, mut text) = times_of(line)?;
        if let (b"-n", rest) = syntax::first_word(text) {
            self.warn(number, "-n is left out, so the job's output is mailed also when it succeeds");
            text = rest;
        }
        let (script, stdin) = syntax::command(text);
        if script.trim_ascii().is_empty() {
            return Err(Error::usage("the job has no command").hint("write it after the times, on the same line"));
        }
        if script.starts_with(b"*") {
            return Err(
                Error::usage("the job has more than five fields of time").hint("cron has none for seconds or years")
            );
        }
        let dir = self.owner.home.join(self.value_of("HOME"));
        self.check_program(number, &script, &dir)?;
        if cron == AT_BOOT && starts_worker(&script) {
            self.warn(number, "it is left out, since it starts the worker; keep it in your crontab");
            return Ok(());
        }
        if cron != AT_BOOT && Calendar::new(&cron, self.tz.as_deref())?.next_after(clock::now()).is_none() {
            self.warn(number, format!("it is left out, since the time '{cron}' never comes"));
            return Ok(());
        }
        let args = vec![self.value_of("SHELL").into(), "-c".into(), OsStr::from_bytes(&script).into()];
        let command = Command {
            env: self.variables.clone(),
            stdin: (!stdin.is_empty()).then(|| OsStr::from_bytes(&stdin).into()),
            ..Command::new(args, dir.components().collect::<PathBuf>().into())
        };
        self.crontab.jobs.push(Job { line: number, cron, tz: self.tz.clone(), mail: self.mail.clone(), command });
        Ok(())
    }

    /// Read as a user's crontab, the user column of a system's would be the program.
    fn check_program(&mut self, number: u64, script: &[u8], dir: &Path) -> Result<()> {
        let (first, rest) = syntax::first_word(script);
        let is_name = first.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte)) && first != b".";
        let Some(name) = str::from_utf8(first).ok().filter(|name| is_name && !SHELL_WORDS.contains(name)) else {
            return Ok(());
        };
        let path = self.value_of("PATH");
        if (self.owner.find_program)(name.as_ref(), Some(path), dir).is_some() {
            return Ok(());
        }
        // Some programs, such as `mail`, have the name of an account.
        let is_before_command = rest.first().is_some_and(|next| !b"-<>|&;#".contains(next));
        if is_before_command && (self.has_user_heading || SYSTEM_USERS.contains(&name) || (self.owner.is_account)(name))
        {
            return Err(system_crontab(format!("'{name}' is a user and no program")));
        }
        let warning = format!("there is no program '{name}' in the job's PATH, {}", path.display());
        self.warn(number, warning);
        Ok(())
    }
}

/// The expression that a line starts with, and the rest.
fn times_of(line: &[u8]) -> Result<(String, &[u8])> {
    if line.starts_with(b"@") {
        let (word, rest) = syntax::first_word(line);
        return Ok((times::word(&String::from_utf8_lossy(word))?, rest));
    }
    if line.starts_with(b"export ") {
        return Err(Error::usage("a crontab has no `export`").hint("write NAME=value alone"));
    }
    // The same line gets the same random time at every import.
    let seed = Sha256::digest(line).iter().take(8).fold(0, |seed, byte| seed << 8 | u64::from(*byte));
    let mut fields = Vec::new();
    let mut rest = line;
    for (field, shift) in times::FIELDS.iter().zip((0..).step_by(8)) {
        let (word, after) = syntax::first_word(rest);
        if word.is_empty() {
            return Err(Error::usage("the line ends before its command")
                .hint("a job is minute, hour, day, month, weekday and command, on one line"));
        }
        fields.push(field.read(&String::from_utf8_lossy(word), seed >> shift)?);
        rest = after;
    }
    Ok((fields.join(" "), rest))
}

fn starts_worker(script: &[u8]) -> bool {
    let script = String::from_utf8_lossy(script);
    script.contains("qlane") && script.contains(" run-workers") && script.contains("--detach")
}

/// cron hands a name without a domain to the local mail system.
fn recipients(list: &str) -> Result<Vec<String>> {
    let recipient = |name: &str| {
        let whole = if name.contains('@') { name.to_owned() } else { format!("{name}@localhost") };
        address::mailbox(&whole).map(|_| whole)
    };
    list.split([',', ' ', '\t']).filter(|name| !name.is_empty()).map(recipient).collect()
}

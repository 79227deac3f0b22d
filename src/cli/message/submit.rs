use std::{
    ffi::{OsStr, OsString},
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use super::{
    adding::{self, AfterArgs, Afterwards, MessageArgs},
    loading::Load,
};
use crate::{
    cli::{paths, prelude::*},
    input::{self, Charset},
    intake::package::Shape,
    model::{Command, Options, OsText, text},
    output::terminal::Stream,
    sys,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane submit -- ffmpeg -i talk.mov talk.mp4",
    "qlane submit --dedup backup --dedup-running -- ./backup.sh",
    "qlane submit -- sh -c 'pg_dump shop | gzip > shop.gz'",
    "qlane submit --wait --print --env RUST_LOG=debug -- make test",
    "a=$(qlane submit -- ./dump); qlane submit --after $a -- ./upload",
    "qlane submit --dedup build --debounce 1s -- make",
    "qlane submit -q builds --from commands.txt",
))]
pub struct Args {
    /// The program and its arguments, after `--`. It runs in this directory, with this PATH
    #[arg(value_name = "PROGRAM", required_unless_present = "from", trailing_var_arg = true)]
    args: Vec<OsString>,
    /// Add a shell command for each line of this file (- is stdin). `#` comments are skipped, and `\` continues a line
    #[arg(long, value_name = "FILE", conflicts_with = "args")]
    from: Option<PathBuf>,
    /// Pass this variable on: NAME=VALUE, or NAME for its present value; repeatable
    #[arg(long, value_name = "NAME[=VALUE]")]
    env: Vec<OsString>,
    /// Run it in this directory instead
    #[arg(long, value_name = "PATH")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    then: Afterwards,
    #[command(flatten)]
    after: AfterArgs,
    #[command(flatten)]
    message: MessageArgs,
}

/// Where a command is to run: in `--dir`, or else here.
pub fn directory(given: Option<&Path>) -> Result<PathBuf> {
    let Some(given) = given else { return paths::current_dir() };
    let dir = if given.is_absolute() { given.to_owned() } else { paths::current_dir()?.join(given) };
    // No error, since an earlier job may yet create it.
    if !dir.is_dir() {
        output::warn(format!("there is no directory {} yet", dir.display()));
    }
    Ok(dir.components().collect())
}

/// A command that will run as it would in `dir` now.
pub fn command(args: Vec<OsString>, env: &[OsString], dir: PathBuf) -> Result<Command> {
    if args.first().is_some_and(|program| program.is_empty()) {
        return Err(Error::usage("the program's name is empty").hint("write `-- PROGRAM ARG...`"));
    }
    let path = std::env::var_os("PATH").map(|path| Ok(("PATH".to_owned(), path.into())));
    let env = path.into_iter().chain(env.iter().map(|entry| variable(entry))).collect::<Result<Vec<_>>>()?;
    let path = env.iter().rfind(|(name, _)| name == "PATH");
    if let Some(program) = args.first() {
        warn_if_missing(program, path.map(|(_, path)| path.as_os_str()), &dir);
    }
    Ok(Command { env, ..Command::new(args.into_iter().map(OsText::from).collect(), dir.into()) })
}

/// No error, since an earlier job may yet build the program.
fn warn_if_missing(program: &OsStr, path: Option<&OsStr>, dir: &Path) {
    // A line of shell in place of a program is a mistake in a script too.
    let is_shell_line = program.as_bytes().iter().any(|byte| b" \t\n|&;<>$`*".contains(byte));
    if !is_shell_line && !Stream::Err.is_terminal() {
        return;
    }
    if sys::find_program(program, path, dir).is_some() {
        return;
    }
    output::warn(format!("there is no program '{}' yet", program.display()));
    if is_shell_line {
        let line = program.to_string_lossy();
        output::hint(format!("no shell reads the command; for that, write `-- sh -c {}`", text::quote(&line)));
    }
}

fn variable(entry: &OsStr) -> Result<(String, OsText)> {
    let mut parts = entry.as_bytes().splitn(2, |byte| *byte == b'=');
    let name = parts.next().and_then(|name| std::str::from_utf8(name).ok()).filter(|name| !name.is_empty());
    let name = name.ok_or_else(|| Error::usage("--env has no usable name").hint("write NAME=VALUE, or NAME alone"))?;
    let value = parts.next().map(|value| OsStr::from_bytes(value).to_owned()).or_else(|| std::env::var_os(name));
    let unset = || Error::usage(format!("--env {name}: it is not set here")).hint(format!("write --env {name}=VALUE"));
    let value = value.ok_or_else(unset)?;
    let public = value.to_str().filter(|_| name == "QLANE_DB").and_then(crate::store::without_password);
    Ok((name.to_owned(), public.map_or(value.into(), OsText::from)))
}

/// Whatever follows the program is its own, which is rarely meant of an option that `submit` has.
fn warn_of_late_option(args: &[OsString]) {
    let mut longs = args.iter().filter_map(|arg| arg.to_str()?.strip_prefix("--")?.split('=').next()).peekable();
    if longs.peek().is_none() || std::env::args_os().any(|word| word == "--") {
        return;
    }
    let own = <Args as clap::Args>::augment_args(clap::Command::new("submit"));
    if let Some(long) = longs.find(|long| own.get_arguments().any(|arg| arg.get_long() == Some(long))) {
        output::warn(format!("--{long} goes to the program; write `qlane submit OPTION... -- PROGRAM ARG...`"));
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    args.then.prepare(cx);
    warn_of_late_option(&args.args);
    let command = command(args.args, &args.env, directory(args.dir.as_deref())?)?;
    let line = command.line();
    let schedule = adding::enclosing_run(cx)?;
    let options = Options { command: Some(command), after: args.after.after(), schedule, ..args.message.options };
    match &args.from {
        None => adding::add_one(cx, &cx.open()?, &options, line.into_bytes(), &args.then),
        Some(path) => {
            let input = input::Options { charset: Some(Charset::Unmarked), shell: true, ..input::Options::default() };
            let shape = Shape { must_be_whole: args.then.print_package, ..Shape::of(&options) };
            Load { path, input, shape }.run(cx, &args.then)
        }
    }
}

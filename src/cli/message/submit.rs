use std::{
    ffi::{OsStr, OsString},
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use super::{
    adding::{self, AfterArgs, Afterwards, MessageArgs},
    loading::Load,
    program,
};
use crate::{
    cli::{paths, prelude::*},
    input::{self, Charset},
    intake::package::Shape,
    model::{Command, Environment, EnvironmentId, Options, OsText},
    store::Address,
    sys,
};

#[derive(clap::Args)]
#[command(mut_args(adding::shorten_help))]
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
    /// The program and its arguments, after `--`. It runs in this directory, with these variables
    #[arg(value_name = "PROGRAM", required_unless_present = "from", trailing_var_arg = true)]
    args: Vec<OsString>,
    /// Add a shell command for each line of this file (- is stdin). `#` comments are skipped, and `\` continues a line
    #[arg(long, value_name = "FILE", conflicts_with = "args")]
    from: Option<PathBuf>,
    /// Set a variable: NAME=VALUE, or NAME to pass it on even in a shared database; repeatable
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
    let path = std::env::var_os("PATH").map(|path| Ok(("PATH".to_owned(), path.into())));
    let env = path.into_iter().chain(env.iter().map(|entry| variable(entry))).collect::<Result<Vec<_>>>()?;
    let command = Command { env, ..Command::new(program::words(args)?, dir.into()) };
    program::refuse_shell_line(&command)?;
    Ok(command)
}

/// This process's, without what ties it to a store or to a worker. The job gets its own worker's.
fn environment() -> Environment {
    let is_qlanes =
        |name: &OsStr| ["QLANE_DB", Address::LOGIN_VARIABLE, sys::TOKEN_VARIABLE].iter().any(|own| name == *own);
    let variables = std::env::vars_os().filter(|(name, _)| !is_qlanes(name));
    Environment {
        id: EnvironmentId(sys::random_id()),
        umask: sys::umask(),
        variables: variables.map(|(name, value)| (name.into(), value.into())).collect(),
        checksum: None,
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
    let command = Command { environment: Some(environment().into()), ..command };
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

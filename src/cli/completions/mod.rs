//! Completions come from the binary, as they are asked for.
//!
//! A script in `completions/` runs `qlane __complete BEFORE AFTER`, with the text on either side of the cursor. It gets
//! a line for each word that fits there, with any description after a tab, and offers files if there is none.
//! clap's own scripts offer no files, split `--queue=a` in bash, and hide from us a `--db` after the cursor in fish.

mod names;

use std::io::Write;

use clap::CommandFactory;
use clap_complete::{CompletionCandidate, Shell};

use crate::cli::{Cli, prelude::*};

pub const REQUEST: &str = "__complete";
/// Stands for the cursor while the line is parsed, so that clap finds the argument that it is in.
const CURSOR: char = '\u{1}';

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane completions bash > ~/.local/share/bash-completion/completions/qlane",
    "qlane completions zsh > ~/.zfunc/_qlane",
    "qlane completions fish > ~/.config/fish/completions/qlane.fish",
))]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    match args.shell {
        Shell::Bash => cx.out.bytes(include_bytes!("../../../completions/qlane.bash")),
        Shell::Zsh => cx.out.bytes(include_bytes!("../../../completions/_qlane")),
        Shell::Fish => cx.out.bytes(include_bytes!("../../../completions/qlane.fish")),
        other => {
            let mut script = Vec::new();
            clap_complete::generate(other, &mut Cli::command(), "qlane", &mut script);
            cx.out.bytes(&script)
        }
    }
}

/// Prints nothing if anything goes wrong, since an error would land in the middle of what is being typed.
pub fn print_candidates() {
    let mut stdout = std::io::stdout().lock();
    for candidate in candidates().unwrap_or_default() {
        let help = candidate.get_help().map(ToString::to_string).unwrap_or_default();
        let line = format!("{}\t{}", candidate.get_value().display(), help.lines().next().unwrap_or_default());
        let _ = writeln!(stdout, "{}", line.trim_end());
    }
}

fn candidates() -> Option<Vec<CompletionCandidate>> {
    let sides: Vec<_> = std::env::args_os().skip(2).map(|side| side.to_string_lossy().into_owned()).collect();
    let words = shlex::split(&format!("{}{CURSOR}{}", sides.first()?, sides.get(1)?))?;
    let index = words.iter().position(|word| word.contains(CURSOR))?;
    let (typed, _) = words[index].split_once(CURSOR)?;
    if let Some(names) = names::at_cursor(&words) {
        let earlier = typed.trim_end_matches(|letter| !matches!(letter, '=' | ','));
        return Some(names.iter().map(|name| CompletionCandidate::new(format!("{earlier}{name}"))).collect());
    }
    // The shell is better at paths, which it must quote and expand.
    if typed.contains('/') {
        return None;
    }
    let line = words[..index].iter().map(Into::into).chain([typed.into()]).collect();
    let mut found = clap_complete::engine::complete(&mut Cli::command(), line, index, None).ok()?;
    // Options wait for a dash, or no argument would ever be offered files.
    found.retain(|candidate| !typed.is_empty() || !candidate.get_value().as_encoded_bytes().starts_with(b"-"));
    Some(found)
}

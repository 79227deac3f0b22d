//! clap generates the completions of commands and options. A few lines in each shell's language add `names`.

pub mod names;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::{Cli, prelude::*};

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
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "qlane", &mut script);
    let script = String::from_utf8_lossy(&script);
    let script = match args.shell {
        Shell::Bash => wrap(&script, include_str!("names.bash")),
        Shell::Zsh => wrap(&allow_late_options(&script), include_str!("names.zsh")),
        Shell::Fish => offer_names_as_values(&script) + include_str!("names.fish"),
        _ => script.into_owned(),
    };
    cx.out.bytes(script.as_bytes())
}

/// Puts `wrapper` in the place of clap's function, which it calls as `_qlane_syntax`.
fn wrap(script: &str, wrapper: &str) -> String {
    script.replacen("_qlane() {", &format!("{wrapper}_qlane_syntax() {{"), 1)
}

/// After an option that takes a value, fish offers only what that option's own line gives.
fn offer_names_as_values(script: &str) -> String {
    let mut rewritten = String::new();
    for line in script.lines() {
        rewritten += line;
        if line.ends_with(" -r") {
            rewritten += " -a '(__fish_qlane_names)'";
            // Files are no use where a name is wanted.
            if names::NOUNS.iter().any(|noun| line.contains(&format!(" -l {noun} "))) {
                rewritten += " -f";
            }
        }
        rewritten.push('\n');
    }
    rewritten
}

/// clap declares a list of arguments as `*::`, after which zsh offers no more options. With `*:` it does.
fn allow_late_options(script: &str) -> String {
    let rewrite = |line: &str| match line.strip_prefix("'*::") {
        // What follows the program that is given to `submit` belongs to that program.
        Some(rest) if !rest.starts_with("args -- The program") => format!("'*:{rest}"),
        _ => line.to_owned(),
    };
    script.split_inclusive('\n').map(rewrite).collect()
}

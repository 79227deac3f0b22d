use clap::CommandFactory;

use crate::cli::{Cli, prelude::*};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane completions bash > ~/.local/share/bash-completion/completions/qlane",
    "qlane completions zsh > ~/.zfunc/_qlane",
    "qlane completions fish > ~/.config/fish/completions/qlane.fish",
))]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "qlane", &mut script);
    if args.shell == clap_complete::Shell::Zsh {
        script = allow_late_options(&String::from_utf8_lossy(&script)).into_bytes();
    }
    cx.out.bytes(&script)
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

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
    cx.out.bytes(&script)
}

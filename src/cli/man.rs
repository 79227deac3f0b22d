use std::path::PathBuf;

use anyhow::Context as _;
use clap::CommandFactory;

use crate::cli::{Cli, prelude::*};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane man queue add | man -l -", "qlane man --dir ~/.local/share/man/man1"))]
pub struct Args {
    /// The command whose page to print [default: qlane itself]
    command: Vec<String>,
    /// Write a page for every command into this directory
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    dir: Option<PathBuf>,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    if let Some(dir) = args.dir {
        let written = std::fs::create_dir_all(&dir).and_then(|()| clap_mangen::generate_to(root, &dir));
        written.with_context(|| format!("cannot write to {}", dir.display()))?;
        note(format!("Wrote the manual pages to {}.", dir.display()));
        return Ok(());
    }
    let mut command = &root;
    for name in &args.command {
        let unknown = || Error::usage(format!("there is no command '{name}'")).hint("see `qlane --help`");
        command = command.find_subcommand(name).ok_or_else(unknown)?;
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page).context("cannot render the page")?;
    cx.out.bytes(&page)
}

use crate::{
    catalog::{self, ExportOptions},
    cli::{paths, prelude::*},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane export --relative > queues.toml",
    "qlane export --with-secrets | qlane --db copy.db apply -",
))]
#[command(long_about = "Print every definition as TOML, for `qlane apply`.\n\n\
    The values of headers and of --env, webhooks' URLs, and --http URLs that hold a token are written as \
    { from-env = \"NAME\" }. `apply` takes each from that variable, or else keeps the stored value.")]
pub struct Args {
    /// Print the secrets themselves
    #[arg(long)]
    with_secrets: bool,
    /// Write paths under this directory as relative ones, for a file that is kept here
    #[arg(long)]
    relative: bool,
}

pub fn run(Args { with_secrets, relative }: Args, cx: &mut Context) -> Result<()> {
    let mut relative_to = Vec::new();
    if relative {
        // A path was stored with or without the symbolic links on the way, as the shell then had it.
        relative_to.push(paths::current_dir()?);
        relative_to.extend(std::env::current_dir().ok());
    }
    let options = ExportOptions { with_secrets, relative_to };
    let (text, left_out) = cx.open()?.read(|tx| catalog::export(tx, &options))?;
    if text.is_empty() {
        note("Nothing is defined yet.");
    }
    cx.out.text(text.as_bytes())?;
    cx.out.flush()?;
    if left_out > 0 {
        note(format!(
            "Left out {}. For another store, set the variables, or use --with-secrets.",
            plural(left_out, "secret")
        ));
    }
    Ok(())
}

use crate::{cli::prelude::*, model::ConfigEntry};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane config list"))]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let entries = cx.open()?.read(|tx| tx.list::<ConfigEntry>())?;
    cx.out.list(&entries, "Nothing is set. `qlane config set --help` names the keys.")
}

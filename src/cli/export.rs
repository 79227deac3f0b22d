use crate::{catalog, cli::prelude::*};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane export > queues.toml", "qlane export | qlane --db copy.db apply -"))]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let text = cx.open()?.read(catalog::export)?;
    if text.is_empty() {
        note("Nothing is defined yet.");
    }
    cx.out.text(text.as_bytes())
}

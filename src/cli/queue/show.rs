use crate::{cli::prelude::*, output::rows::QueueRow};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane queue show orders", "qlane queue show orders --json | jq .pending"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.read(|tx| QueueRow::read(tx, &*tx.queue_named(&args.name)?))?;
    cx.out.show(&row)
}

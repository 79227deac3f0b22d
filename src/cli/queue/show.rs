use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane queue show orders", "qlane queue show orders --json | jq .pending"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = super::row(&cx.open()?, &args.name)?;
    cx.out.show(&row)
}

use super::ScheduleRow;
use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane schedule show backup"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.read(|tx| ScheduleRow::read(tx, &args.name))?;
    cx.out.show(&row)
}

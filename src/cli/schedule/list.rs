use super::ScheduleRow;
use crate::{cli::prelude::*, model::Schedule};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane schedule list"))]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let rows: Vec<_> =
        cx.open()?.read(|tx| tx.list::<Schedule>()?.iter().map(|one| ScheduleRow::read(tx, &one.name)).collect())?;
    cx.out.list(&rows, "No schedules. Add one with `qlane schedule add`.")
}

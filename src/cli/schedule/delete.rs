use super::ScheduleRow;
use crate::{cli::prelude::*, engine::schedules};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane schedule delete backup"))]
pub struct Args {
    name: String,
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let row = cx
        .open()?
        .write(|tx| ScheduleRow::read(tx, &name).and_then(|row| schedules::delete(tx, &name).map(|()| row)))?;
    cx.out.changed(&row, format!("Deleted schedule {name}. Messages that it has added stay."))
}

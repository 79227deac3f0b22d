use super::ScheduleRow;
use crate::{
    cli::{defining, prelude::*},
    model::Schedule,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane schedule delete backup"))]
pub struct Args {
    name: String,
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let row = defining::delete(&cx.open()?, |tx| tx.get::<Schedule>(&name), |tx| ScheduleRow::read(tx, &name))?;
    cx.out.changed(
        &row,
        format!("Deleted schedule {name}. Its history is gone, and the messages that it has added stay."),
    )
}

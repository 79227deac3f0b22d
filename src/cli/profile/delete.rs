use super::ProfileRow;
use crate::{cli::prelude::*, pipeline::profiles};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane profile delete totals"))]
pub struct Args {
    name: String,
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let row =
        cx.open()?.write(|tx| ProfileRow::read(tx, &name).and_then(|row| profiles::delete(tx, &name).map(|()| row)))?;
    cx.out.changed(&row, format!("Deleted profile {name}."))
}

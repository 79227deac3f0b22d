use super::AlertRow;
use crate::{cli::prelude::*, engine::watches};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane alert delete backlog"))]
pub struct Args {
    name: String,
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.write(|tx| {
        let row = AlertRow::read(tx, &name)?;
        watches::delete_alert(tx, &tx.get(&name)?).map(|()| row)
    })?;
    cx.out.changed(&row, format!("Deleted alert {name}."))
}

use super::SourceRow;
use crate::{cli::prelude::*, pipeline::sources};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane object delete order && qlane source delete shop"))]
pub struct Args {
    name: String,
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let row =
        cx.open()?.write(|tx| SourceRow::read(tx, &name).and_then(|row| sources::delete(tx, &name).map(|()| row)))?;
    cx.out.changed(&row, format!("Deleted source {name}. Its file stays."))
}

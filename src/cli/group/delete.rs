use super::{GroupRow, Named};
use crate::cli::{defining, prelude::*};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane group delete Parties --integration crm"))]
pub struct Args {
    #[command(flatten)]
    group: Named,
}

pub fn run(Args { group }: Args, cx: &mut Context) -> Result<()> {
    let row = defining::delete(&cx.open()?, |tx| group.get(tx), |tx| GroupRow::read(tx, group.get(tx)?))?;
    cx.out.changed(&row, format!("Deleted group {}. Its queue, if it had one, stays until you delete it.", row.name))
}

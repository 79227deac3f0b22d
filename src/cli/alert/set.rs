use super::{AlertRow, Terms};
use crate::{
    cli::prelude::*,
    engine::watches,
    model::{self, Action, Alert},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane alert set backlog --pending 5000 --unset oldest"))]
pub struct Args {
    name: String,
    /// Remove these thresholds or files, or restore the default of `every`
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(Args { name, unset, terms }: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.write(|tx| {
        let optional = ["pending", "errors", "oldest", "every", "secret-file", "header-file"];
        let old = model::unset(&tx.get::<Alert>(&name)?, &unset, &optional)?;
        watches::save_alert(tx, &terms.apply_to(old)?, Action::Set)?;
        AlertRow::read(tx, &name)
    })?;
    cx.out.changed(&row, format!("Changed alert {name}."))
}

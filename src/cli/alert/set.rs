use super::{AlertRow, Flags};
use crate::{
    cli::{defining, prelude::*},
    model::{self, Alert},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane alert set backlog --pending 5000 --unset oldest"))]
pub struct Args {
    name: String,
    /// Remove these thresholds or files, or restore the default of `every`
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(Args { name, unset, flags }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let optional = ["pending", "errors", "oldest", "overdue", "every", "secret-file", "header-file"];
    let change = |old: &Alert| flags.apply_to(model::unset(old, &unset, &optional)?);
    let saved = defining::set(&store, |tx| tx.get(&name), change)?;
    cx.out.changed(&store.read(|tx| AlertRow::read(tx, &name))?, defining::outcome(&saved, &name, ""))
}

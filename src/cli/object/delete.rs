use super::ObjectRow;
use crate::{
    catalog,
    cli::{pipeline::define, prelude::*},
    model::Object,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane object delete order"))]
pub struct Args {
    name: String,
    /// Print the SQL that would be run on the source, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(Args { name, dry_run }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let row = store.read(|tx| ObjectRow::read(tx, &name))?;
    if !dry_run && row.profiles.is_empty() {
        cx.ask(&format!("Delete object {name}, and stop capturing its changes"))?;
    }
    define(cx, &store, dry_run, |tx| catalog::delete(tx, &tx.get::<Object>(&name)?, false))?;
    if dry_run { Ok(()) } else { cx.out.changed(&row, format!("Deleted object {name} and its triggers.")) }
}

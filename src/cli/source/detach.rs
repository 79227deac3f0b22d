use super::SourceRow;
use crate::{
    catalog,
    cli::{pipeline::define, prelude::*},
    model::Source,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane source detach shop && ./migrate.sh && qlane source attach shop"))]
pub struct Args {
    name: String,
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let saved = define(cx, &store, false, |tx| catalog::put(tx, Source { detached: true, ..tx.get(&name)? }))?;
    let message = if saved.changed {
        format!("Detached source {name}. Nothing is captured until `qlane source attach {name}`.")
    } else {
        format!("Source {name} was detached already.")
    };
    cx.out.changed(&store.read(|tx| SourceRow::read(tx, &name))?, message)
}

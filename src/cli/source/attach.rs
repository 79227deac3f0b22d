use super::SourceRow;
use crate::{
    catalog,
    cli::{
        pipeline::{define, scanning},
        prelude::*,
    },
    model::Source,
    pipeline::{self, definitions},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane source detach shop && ./migrate.sh && qlane source attach shop",
    "qlane --db postgres://ops@db.internal/app source attach shop --take-over    # after moving the store",
))]
pub struct Args {
    name: String,
    /// Make its triggers serve this store. The store that they serve now gets no more events
    #[arg(long)]
    take_over: bool,
}

pub fn run(Args { name, take_over }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    if take_over {
        pipeline::take_over(&store, &name)?;
    }
    define(cx, &store, false, |tx| {
        for object in definitions::objects_of(tx, &name)? {
            definitions::refresh_layout(tx, &object)?;
        }
        catalog::put(tx, Source { detached: false, ..tx.get(&name)? })
    })?;
    let differing = plural(scanning(|progress| pipeline::resync(&store, &name, None, progress))?, "changed instance");
    let message = format!("Attached source {name}. Found {differing} for the workers to publish.");
    cx.out.changed(&store.read(|tx| SourceRow::read(tx, &name))?, message)
}

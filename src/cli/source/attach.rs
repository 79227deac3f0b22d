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
#[command(after_help = examples!("qlane source detach shop && ./migrate.sh && qlane source attach shop"))]
pub struct Args {
    name: String,
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    define(cx, &store, false, |tx| {
        for object in definitions::objects_of(tx, &name)? {
            pipeline::refresh_layout(tx, &object).map_err(|error| error.at(format_args!("object {}", object.name)))?;
        }
        catalog::put(tx, Source { detached: false, ..tx.get(&name)? })
    })?;
    let differing = plural(scanning(|progress| pipeline::resync(&store, &name, None, progress))?, "changed instance");
    let message = format!("Attached source {name}. Found {differing} for the workers to publish.");
    cx.out.changed(&store.read(|tx| SourceRow::read(tx, &name))?, message)
}

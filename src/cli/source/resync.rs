use super::SourceRow;
use crate::{
    cli::{pipeline::scanning, prelude::*},
    pipeline,
};

#[derive(clap::Args)]
#[command(after_help = examples!("./migrate.sh && qlane source resync shop"))]
#[command(long_about = "Repair a source's triggers, and publish what was missed.\n\n\
    Every instance is compared with what was last seen of it. Workers do this by themselves after a migration or \
    a restore, unless the source has --auto-resync no.")]
pub struct Args {
    name: String,
    /// Only this one of its objects
    #[arg(long)]
    object: Option<String>,
}

pub fn run(Args { name, object }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let differing =
        plural(scanning(|progress| pipeline::resync(&store, &name, object.as_deref(), progress))?, "changed instance");
    let subject = object.map_or_else(|| format!("source {name}"), |object| format!("object {object}"));
    let message = format!("Resynced {subject}. Found {differing} for the workers to publish.");
    cx.out.changed(&store.read(|tx| SourceRow::read(tx, &name))?, message)
}

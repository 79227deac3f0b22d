use crate::{
    cli::{pipeline::scanning, prelude::*},
    model::ErrorKind,
    pipeline::{self, StaleInstance},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane source verify shop || qlane source resync shop"))]
#[command(long_about = "List the instances that differ from what was last seen and have no event waiting.\n\n\
    Changes nothing, and exits 5 if there are any.")]
pub struct Args {
    name: String,
}

impl Row for StaleInstance {
    const COLUMNS: &[&str] = &["object", "key", "difference"];
    const ID: &str = "key";
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let stale = scanning(|progress| pipeline::verify(&store, &name, progress))?;
    cx.out.list(&stale, "No change has been missed.")?;
    if stale.is_empty() {
        return Ok(());
    }
    cx.out.flush()?;
    let problem = format!("source '{name}' has {}", plural(stale.len(), "stale instance"));
    Err(Error::new(ErrorKind::WorkFailed, problem).hint(format!("run `qlane source resync {name}`")))
}

use crate::{
    cli::{pipeline::scanning, prelude::*},
    pipeline,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane subscriber backfill billing && qlane run-workers --drain"))]
#[command(long_about = "Send a subscriber every current instance, as far as its profiles' filters allow.\n\n\
    Workers do the sending, in order with the changes that go on meanwhile. No other subscriber gets them.")]
pub struct Args {
    name: String,
}

#[derive(Default, Serialize)]
struct Backfill {
    name: String,
    instances: u64,
}

impl Row for Backfill {
    const COLUMNS: &[&str] = &["name", "instances"];
}

pub fn run(Args { name }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let instances = scanning(|progress| pipeline::backfill(&store, &name, progress))?;
    let message = format!(
        "Queued {} for subscriber {name}. Follow them with `qlane pipeline status`.",
        plural(instances, "instance")
    );
    cx.out.changed(&Backfill { name, instances }, message)
}

use crate::{
    cli::{pipeline::scanning, prelude::*},
    pipeline,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane subscriber backfill billing && qlane run-workers --drain", "qlane subscriber backfill billing --deletes    # after it was inactive"))]
#[command(long_about = "Send a subscriber every current instance, as far as its profiles' filters allow.\n\n\
    Workers do the sending, in order with the changes that go on meanwhile. No other subscriber gets them.")]
pub struct Args {
    name: String,
    /// Also send `delete` for the instances that were once published and are gone
    #[arg(long)]
    deletes: bool,
}

#[derive(Default, Serialize)]
struct Backfill {
    name: String,
    instances: u64,
}

impl Row for Backfill {
    const COLUMNS: &[&str] = &["name", "instances"];
}

pub fn run(Args { name, deletes }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let backfill = pipeline::Backfill { subscriber: &name, deletes };
    let instances = scanning(|progress| backfill.run(&store, progress))?;
    let message = format!(
        "Queued {} for subscriber {name}. Follow them with `qlane pipeline status`.",
        plural(instances, "instance")
    );
    cx.out.changed(&Backfill { name, instances }, message)
}

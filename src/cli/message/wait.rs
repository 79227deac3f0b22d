use crate::{
    cli::{prelude::*, unserved::Lookout},
    inspect::wait::Awaited,
    model::MessageId,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane wait 42 43 --timeout 5m", "qlane wait --package $(qlane enqueue -q checks --from urls.txt --print-package)"))]
#[command(
    long_about = "Wait for messages to finish.\n\nExits 0 when all are done, 5 as soon as one has failed, was cancelled or is \
    behind a failed one, and 6 on --timeout."
)]
pub struct Args {
    #[arg(value_name = "ID", required_unless_present = "package", value_parser = super::parse_id)]
    ids: Vec<MessageId>,
    /// Wait for every message of this package
    #[arg(long, value_name = "N")]
    package: Option<MessageId>,
    /// Give up after this long, with exit code 6
    #[arg(long, value_name = "D")]
    timeout: Option<Span>,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let awaited = store.read(|tx| Awaited::existing(tx, &args.ids, args.package))?;
    awaited.wait(&store, args.timeout, &mut Lookout::new(&store))
}

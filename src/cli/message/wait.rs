use crate::{
    cli::{prelude::*, unserved::Lookout},
    engine::schedules,
    inspect::wait::{self, Awaited},
    model::{MessageId, Schedule},
    store::Tx,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane wait 42 43 --timeout 5m", "qlane wait --package $(qlane enqueue -q checks --from urls.txt --print-package)", "qlane wait --run $(qlane schedule run nightly)"))]
#[command(
    long_about = "Wait for messages to finish.\n\nExits 0 when all are done, 5 as soon as one has failed, was cancelled or is \
    behind a failed one, and 6 on --timeout."
)]
pub struct Args {
    #[arg(value_name = "ID", required_unless_present_any = ["package", "run", "schedule"], value_parser = super::parse_id)]
    ids: Vec<MessageId>,
    /// Wait for every message of this package
    #[arg(long, value_name = "N")]
    package: Option<MessageId>,
    /// Wait for this run of a schedule to end, with all of its steps
    #[arg(long, value_name = "N", value_parser = super::parse_id, conflicts_with_all = ["ids", "package"])]
    run: Option<MessageId>,
    /// The same for this schedule's latest run
    #[arg(long, value_name = "NAME", conflicts_with_all = ["ids", "package", "run"])]
    schedule: Option<String>,
    /// Give up after this long, with exit code 6
    #[arg(long, value_name = "D")]
    timeout: Option<Span>,
}

fn latest_run(tx: &Tx, name: &str) -> Result<MessageId> {
    tx.get::<Schedule>(name)?;
    schedules::state(tx, name)?.last_message.ok_or_else(|| {
        Error::not_found(format!("schedule '{name}' has had no run"))
            .hint(format!("start one with `qlane schedule run {name}`"))
    })
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let latest = args.schedule.as_deref().map(|name| store.read(|tx| latest_run(tx, name))).transpose()?;
    if let Some(number) = args.run.or(latest) {
        return wait::for_run(&store, number, args.timeout, &mut Lookout::new(&store));
    }
    let awaited = store.read(|tx| Awaited::existing(tx, &args.ids, args.package))?;
    awaited.wait(&store, args.timeout, &mut Lookout::new(&store))
}

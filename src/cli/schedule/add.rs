use super::{Flags, ScheduleRow, worker_advice};
use crate::{
    cli::{defining::IfNotExists, prelude::*},
    model::Schedule,
};

#[derive(clap::Args)]
#[command(mut_args(crate::cli::message::adding::shorten_help))]
#[command(after_help = examples!(
    "qlane schedule add backup --cron '30 2 * * *' --tz Europe/Berlin -- ./backup.sh",
    "qlane schedule add report --cron @daily --overlap queue --mail ops@example.com -- ./report.sh",
    "qlane schedule add poll --every 5m -q feeds --payload https://example.com/feed --dedup poll",
))]
pub struct Args {
    name: String,
    #[command(flatten)]
    existing: IfNotExists,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let schedule = args.flags.apply_to(Schedule { name: args.name, ..Schedule::default() }, args.flags.command()?)?;
    schedule.check_fields()?;
    let store = cx.create()?;
    let added = args.existing.add(&store, &schedule)?;
    let row = store.read(|tx| ScheduleRow::read(tx, &schedule.name))?;
    if added.is_some() {
        note(format!("Added schedule {}. {}", row.name, row.next_in_words()));
        worker_advice::give(&store, &row.name)?;
    }
    cx.out.for_scripts(|| Ok(row))
}

use super::{ScheduleRow, Terms};
use crate::{
    cli::{context::unless_existing, prelude::*},
    engine::schedules,
    model::Schedule,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane schedule add backup --cron '30 2 * * *' --tz Europe/Berlin -- ./backup.sh",
    "qlane schedule add poll --every 5m -q feeds --payload https://example.com/feed --dedup poll",
))]
pub struct Args {
    name: String,
    /// Succeed, and change nothing, if it exists already
    #[arg(long)]
    if_not_exists: bool,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let mut schedule = Schedule { name: args.name, ..Schedule::default() };
    args.terms.apply_to(&mut schedule)?;
    schedule.check()?;
    let store = cx.create()?;
    let added = unless_existing(args.if_not_exists, store.write(|tx| schedules::add(tx, &schedule)))?;
    let row = store.read(|tx| ScheduleRow::read(tx, &schedule.name))?;
    if added.is_some() {
        note(format!("Added schedule {}. {}", row.name, row.next_in_words()));
    }
    cx.out.for_scripts(|| Ok(row))
}

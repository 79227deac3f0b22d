use super::{ScheduleRow, Terms};
use crate::{cli::prelude::*, engine::schedules, model::Schedule};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane schedule set backup --cron '0 3 * * *'", "qlane schedule set poll --unset dedup"))]
pub struct Args {
    name: String,
    /// Return these options to their defaults
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.write(|tx| {
        let mut schedule = crate::model::unset(&tx.get::<Schedule>(&args.name)?, &args.unset, &Schedule::keys())?;
        args.terms.apply_to(&mut schedule)?;
        schedules::save(tx, &schedule)?;
        ScheduleRow::read(tx, &args.name)
    })?;
    cx.out.changed(&row, format!("Changed schedule {}. {}", row.name, row.next_in_words()))
}

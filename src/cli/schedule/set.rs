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
    let (row, changed) = cx.open()?.write(|tx| {
        let old = tx.get::<Schedule>(&args.name)?;
        let mut schedule = crate::model::unset(&old, &args.unset, &Schedule::keys())?;
        args.terms.apply_to(&mut schedule)?;
        if schedule != old {
            schedules::save(tx, &schedule)?;
        }
        Ok((ScheduleRow::read(tx, &args.name)?, schedule != old))
    })?;
    let name = &row.name;
    let outcome =
        if changed { format!("Changed schedule {name}.") } else { format!("Schedule {name} was already so.") };
    cx.out.changed(&row, format!("{outcome} {}", row.next_in_words()))
}

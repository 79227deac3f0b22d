use super::{Flags, ScheduleRow};
use crate::{
    cli::{defining, prelude::*},
    model::{self, Schedule},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane schedule set backup --cron '0 3 * * *'", "qlane schedule set poll --unset dedup"))]
pub struct Args {
    name: String,
    /// Return these options to their defaults
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(Args { name, unset, flags }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let command = flags.command()?;
    let change = |old: &Schedule| flags.apply_to(model::unset(old, &unset, &Schedule::keys())?, command.clone());
    let saved = defining::set(&store, |tx| tx.get(&name), change)?;
    let row = store.read(|tx| ScheduleRow::read(tx, &name))?;
    cx.out.changed(&row, format!("{} {}", defining::outcome(&saved, &name, ""), row.next_in_words()))
}

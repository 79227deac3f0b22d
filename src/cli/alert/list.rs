use super::AlertRow;
use crate::{cli::prelude::*, model::Alert, notice::alerts};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane alert list"))]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let (all, breaches) = cx.open()?.read(|tx| Ok((tx.list::<Alert>()?, alerts::breaches(tx)?)))?;
    let rows: Vec<_> = all.iter().map(|alert| AlertRow::new(alert, &breaches)).collect();
    cx.out.list(&rows, "No alerts. Add one with `qlane alert add`.")
}

use super::status::SystemRow;
use crate::{
    cli::{on_demand, prelude::*},
    engine::queues,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane system startup"))]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let changed = store.write(Scope::All, |tx| queues::switch_system(tx, false))?;
    on_demand::start_all(&store);
    cx.out.changed(&SystemRow::read(&store)?, if changed { "Started up." } else { "The system was up already." })
}

use super::status::SystemRow;
use crate::{
    cli::{prelude::*, queue::UntilIdle},
    engine::queues,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane system shutdown", "qlane system shutdown --wait --timeout 5m"))]
pub struct Args {
    #[command(flatten)]
    until_idle: UntilIdle,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    cx.ask("Shut down the processing of every queue")?;
    let changed = store.write(Scope::All, |tx| queues::switch_system(tx, true))?;
    let mut queues = store.read(|tx| tx.queues())?;
    queues.retain(|queue| !queue.is_in_background());
    args.until_idle.wait(&store, &queues)?;
    let message =
        if changed { "Shut down. `qlane system startup` undoes it." } else { "The system was shut down already." };
    cx.out.changed(&SystemRow::read(&store)?, message)
}

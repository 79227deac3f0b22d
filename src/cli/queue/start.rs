use super::switch::{self, Switch};
use crate::cli::{on_demand, prelude::*};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane queue start orders", "qlane queue start --all    # passes inactive queues by"))]
pub struct Args {
    #[command(flatten)]
    switch: Switch,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let dry_run = args.switch.dry_run;
    let selected = args.switch.apply(cx, &store, false)?;
    for queue in selected.iter().filter(|queue| !queue.settings.is_active()) {
        output::warn(format!("it is inactive, and runs only after `qlane queue set {} --active yes`", queue.name));
    }
    if store.read(|tx| Ok(tx.is_shut_down()))? {
        output::warn("the system is shut down, so nothing runs until `qlane system startup`");
    }
    if !dry_run {
        on_demand::start_all(&store);
    }
    switch::report(cx, &store, &selected)
}

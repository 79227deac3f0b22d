use std::sync::Arc;

use super::switch::{self, Switch};
use crate::{cli::prelude::*, engine::poll, model::Queue, store::Store};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane queue stop orders --wait && ./deploy.sh && qlane queue start orders",
    "qlane queue stop 'app_*' --attr team=ops --dry-run",
))]
pub struct Args {
    #[command(flatten)]
    switch: Switch,
    #[command(flatten)]
    until_idle: UntilIdle,
}

// Waiting for running messages after a stop.
#[derive(clap::Args)]
pub struct UntilIdle {
    /// Return only when no message is running
    #[arg(long)]
    wait: bool,
    /// With --wait, give up after this long, with exit code 6
    #[arg(long, value_name = "D", requires = "wait")]
    timeout: Option<Span>,
}

impl UntilIdle {
    pub fn wait(&self, store: &Store, queues: &[Arc<Queue>]) -> Result<()> {
        if self.wait
            && !poll::until_idle(store, &queues.iter().map(|queue| queue.id).collect::<Vec<_>>(), self.timeout)?
        {
            return Err(Error::new(ErrorKind::DidNotHappen, "nothing more will start, but messages are still running")
                .hint("see them with `qlane message list --state running`"));
        }
        Ok(())
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let (store, dry_run) = (cx.open()?, args.switch.dry_run);
    let selected = args.switch.apply(cx, &store, true)?;
    if !dry_run {
        args.until_idle.wait(&store, &selected)?;
    }
    switch::report(cx, &store, &selected)
}

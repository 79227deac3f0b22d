//! The options of `queue wait` and of a drain that say what may be left.

use crate::inspect::gate::Gate;

#[derive(Clone, Copy, clap::Args)]
pub struct GateArgs {
    /// Also exit 6 for what is delayed, is in a stopped queue, or has expired
    #[arg(long)]
    all_done: bool,
    /// Pass failed messages that hold nothing, and retries that are not due
    #[arg(long)]
    allow_failed: bool,
}

impl From<GateArgs> for Gate {
    fn from(GateArgs { all_done, allow_failed }: GateArgs) -> Self {
        Self { all_done, allow_failed }
    }
}

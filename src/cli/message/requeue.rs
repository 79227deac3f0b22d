use super::choosing::Chosen;
use crate::{cli::prelude::*, engine::operator::Operation};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message requeue 42", "qlane message requeue -q orders --state failed --to orders_manual --force"))]
#[command(long_about = "Put copies at the back of a queue, and cancel the originals if they are unfinished. \
    Prints the new ids.\n\nA filter leaves finished messages alone, unless it names their --state.")]
pub struct Args {
    /// The queue for the copies [default: each message's own]
    #[arg(long, value_name = "QUEUE")]
    to: Option<String>,
    /// Go ahead even though later messages of the lane would overtake it, or its dependents be cancelled
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    chosen: Chosen,
}

pub fn run(Args { to, force, chosen }: Args, cx: &mut Context) -> Result<()> {
    chosen.run(cx, &Operation::Requeue { to, force })
}

use super::choosing::Chosen;
use crate::{cli::prelude::*, engine::operator::Operation};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message delete 42", "qlane message delete -q orders --state done --yes"))]
pub struct Args {
    #[command(flatten)]
    chosen: Chosen,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    args.chosen.run(cx, &Operation::Delete)
}

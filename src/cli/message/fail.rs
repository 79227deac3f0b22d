use crate::{
    cli::prelude::*,
    engine::pull::Receipt,
    model::{Verdict, text},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message fail \"$receipt\" --error 'the server is down'", "qlane message fail \"$receipt\" --no-retry"))]
pub struct Args {
    /// From `qlane message take`
    receipt: Receipt,
    /// What went wrong
    #[arg(long, value_name = "TEXT", visible_alias = "reason", default_value = "its consumer reported a failure")]
    error: String,
    /// Fail for good, whatever the queue's retry settings
    #[arg(long)]
    no_retry: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let error = text::shorten(&args.error, text::MAX_ERROR);
    super::ack::settle(
        cx,
        args.receipt,
        if args.no_retry { Verdict::rejected(error) } else { Verdict::failed(error) }.into(),
    )
}

use crate::{
    cli::prelude::*,
    engine::{selection::Selection, wait},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane queue wait orders --timeout 10m", "qlane queue wait 'import_*' && ./report.sh"))]
#[command(long_about = "Wait until queues have nothing pending or running.\n\n\
    Exits 0 then, 5 when all that is left is stuck behind a failure, and 6 on --timeout.")]
pub struct Args {
    /// Names or quoted globs [default: all]
    #[arg(value_name = "QUEUE")]
    patterns: Vec<String>,
    /// Give up after this long, with exit code 6
    #[arg(long, value_name = "D")]
    timeout: Option<Span>,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    wait::for_queues(&cx.open()?, &Selection::named(&args.patterns), args.timeout)
}

use crate::{
    cli::{gate::GateArgs, prelude::*, unserved::Lookout},
    inspect::{selection::Selection, wait},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane queue wait orders --timeout 10m", "qlane queue wait 'import_*' && ./report.sh"))]
#[command(long_about = "Wait until queues have nothing pending or running.\n\n\
    Exits 0 if their work was done, 5 if one has a failed message, 6 on --timeout, and 3 if a glob matches no queue.")]
pub struct Args {
    /// Names or quoted globs [default: all]
    #[arg(value_name = "QUEUE")]
    patterns: Vec<String>,
    /// Give up after this long, with exit code 6
    #[arg(long, value_name = "D")]
    timeout: Option<Span>,
    #[command(flatten)]
    gate: GateArgs,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let selection = Selection::named(&args.patterns);
    wait::for_queues(&store, &selection, args.gate.into(), args.timeout, &mut Lookout::new(&store))
}

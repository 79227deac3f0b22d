use crate::{
    cli::{prelude::*, unserved::Lookout},
    engine::{gate, selection::Selection, wait},
    model::ErrorKind,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane queue wait orders --timeout 10m", "qlane queue wait 'import_*' --all-done && ./report.sh"))]
#[command(long_about = "Wait until queues have nothing pending or running.\n\n\
    Exits 0 then, 5 when all that is left is stuck behind a failure, and 6 on --timeout. \
    A failed message that holds nothing up fails it only with --all-done.")]
pub struct Args {
    /// Names or quoted globs [default: all]
    #[arg(value_name = "QUEUE")]
    patterns: Vec<String>,
    /// Give up after this long, with exit code 6
    #[arg(long, value_name = "D")]
    timeout: Option<Span>,
    /// Also exit 5 if a queue has any failed message, and 3 if a glob matches no queue
    #[arg(long)]
    all_done: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let selection = Selection::named(&args.patterns);
    let mut lookout = Lookout::new(&store);
    let waited = wait::for_queues(&store, &selection, args.timeout, |queues| lookout.check(queues));
    if args.all_done && waited.as_ref().err().is_none_or(|error| error.kind == ErrorKind::DidNotHappen) {
        return store.read(|tx| gate::check_all_done(tx, &selection));
    }
    waited?;
    if let Some((name, failed)) = store.read(|tx| gate::first_with_failures(tx, &selection))? {
        note(format!("Queue '{name}' has {}. With --all-done, that is exit 5.", plural(failed, "failed message")));
    }
    Ok(())
}

use crate::{
    cli::prelude::*,
    engine::{
        selection::Selection,
        wait::{self, Backlog},
    },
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
    let (store, selection) = (cx.open()?, Selection::named(&args.patterns));
    let mut worst = None;
    wait::until(&store, args.timeout, || {
        let backlogs = wait::look(&store, |tx| {
            let queues = selection.queues(tx)?;
            queues.iter().map(|queue| Ok((wait::backlog(tx, queue)?, queue.name.clone()))).collect::<Result<Vec<_>>>()
        })?;
        worst = backlogs.into_iter().max();
        Ok((!matches!(worst, Some((Backlog::Moving, _)))).then_some(()))
    })?;
    match worst {
        Some((Backlog::Moving, name)) => {
            Err(Error::new(ErrorKind::DidNotHappen, format!("queue '{name}' still has work"))
                .hint(format!("see `qlane queue show {name}`")))
        }
        Some((Backlog::Stuck, name)) => {
            Err(Error::new(ErrorKind::WorkFailed, format!("queue '{name}' is stuck behind a failure"))
                .hint(format!("see `qlane message list -q {name} --state failed`")))
        }
        _ => Ok(()),
    }
}

use super::Which;
use crate::{cli::prelude::*, inspect::overview::QueueOverview, output::rows::QueueRow};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane queue list",
    "qlane queue list 'app_*' --status hold,failed",
    "qlane queue list --grep invoice --active yes --thread-status offline",
    "qlane queue list --attr team=ops --columns name,max_threads,retry,description",
))]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Show these JSON fields instead of the usual ones
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    columns: Vec<String>,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let empty =
        if args.which.says_nothing() { "No queues yet. Add one with `qlane queue add`." } else { "No queue matches." };
    let selection = args.which.selection();
    let queues = cx.open()?.read(|tx| QueueOverview::of_all(tx, &selection.listed_queues(tx)?))?;
    cx.out.list_columns(&queues.into_iter().map(QueueRow::from).collect::<Vec<_>>(), &args.columns, empty)
}

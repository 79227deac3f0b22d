use super::MappingRow;
use crate::{catalog::mapping, cli::prelude::*, model::text};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane mapping list", "qlane mapping list -q 'app_*' -o csv"))]
pub struct Args {
    /// Only those that point at this queue, or a quoted glob of queues
    #[arg(short, long)]
    queue: Option<String>,
    /// Only those for work units
    #[arg(long)]
    work_unit: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let mut all = cx.open()?.read(mapping::all)?;
    all.retain(|mapping| args.queue.as_ref().is_none_or(|pattern| text::matches(pattern, &mapping.queue)));
    all.retain(|mapping| mapping.work_unit || !args.work_unit);
    cx.out.list(
        &all.into_iter().map(MappingRow::from).collect::<Vec<_>>(),
        "No mappings. Add one with `qlane mapping add`.",
    )
}

use super::filter::FilterArgs;
use crate::{cli::prelude::*, output::Format};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message count -q orders --state pending"))]
pub struct Args {
    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(Default, Serialize)]
struct Count {
    count: i64,
}

impl Row for Count {
    const COLUMNS: &[&str] = &["count"];
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let count = cx.open()?.read(|tx| tx.count_matches(&args.filter.resolve(tx)?))?;
    if matches!(cx.out.format, Format::Table | Format::Ids) {
        cx.out.line(count)
    } else {
        cx.out.show(&Count { count })
    }
}

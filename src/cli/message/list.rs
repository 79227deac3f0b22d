use super::{expand, filter::FilterArgs};
use crate::{
    cli::prelude::*,
    engine::browse::{self, Results},
    model::Walk,
    output::{Format, rows::MessageRow},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane message list -q orders --state failed",
    "qlane message list --key 17 --since 2h -o jsonl",
    "qlane message list --where customer.id=7 --newest --limit 5",
    "qlane message list -q mailshot -o csv --expand > results.csv",
))]
pub struct Args {
    /// At most this many [default: 50 in a table; otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// The newest first
    #[arg(long)]
    newest: bool,
    /// Show these JSON fields instead of the usual ones
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    columns: Vec<String>,
    /// With -o csv: the payload's own columns, then message_id, state, result and error
    #[arg(long, conflicts_with = "columns")]
    expand: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    if args.expand && cx.out.format != Format::Csv {
        return Err(Error::usage("--expand makes a CSV file").hint("add -o csv"));
    }
    let store = cx.open()?;
    let filter = store.read(|tx| args.filter.resolve(tx))?;
    let limit = cx.out.limit(args.limit);
    let walk = if args.newest { Walk::NEWEST_FIRST } else { Walk::OLDEST_FIRST };
    if args.expand {
        return expand::write(&mut cx.out, &store, &filter, walk, limit);
    }
    let is_ids = cx.out.format == Format::Ids;
    let mut listing = cx.out.listing::<MessageRow>(&args.columns)?;
    if is_ids {
        browse::each_id(&store, &filter, walk, limit, |id| listing.push(&MessageRow { id, ..MessageRow::default() }))?;
        return listing.finish();
    }
    let shows_results = ["result", "result_base64", "output_cut"].iter().any(|field| listing.shows(field));
    let results = if shows_results { Results::Needed } else { Results::Needless };
    let mut found = 0;
    // One more than the limit shows whether any were left out.
    browse::each_record_along(&store, &filter, walk, results, limit.saturating_add(1), |record| {
        found += 1;
        if found <= limit { listing.push(&record.into()) } else { Ok(()) }
    })?;
    listing.finish()?;
    if found == 0 && cx.out.is_table() {
        note("No message matches.");
    } else if found > limit && args.limit.is_none() {
        let end = if args.newest { "newest" } else { "first" };
        note(format!("Showing the {end} {limit}; use --limit for more, or a filter such as --state failed."));
    }
    Ok(())
}

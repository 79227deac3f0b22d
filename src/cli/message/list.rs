use super::{expand, filter::FilterArgs};
use crate::{
    cli::prelude::*,
    engine::browse::{self, Results},
    inspect::selection,
    model::{Filter, Walk},
    output::{
        Format, Output,
        rows::{GlanceRow, MessageRow},
        terminal::Stream,
    },
    store::Store,
    sys::clock,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane message list -q orders --state failed",
    "qlane message list --key 17 --since 2h -o jsonl",
    "qlane message list --where customer.id=7 --newest --limit 5",
    "qlane message list -q mailshot -o csv --expand > results.csv",
))]
pub struct Args {
    /// At most this many; on a terminal, the newest [default: 50 in a table; otherwise all]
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
    if cx.out.is_table() && args.columns.is_empty() && Stream::Out.is_terminal() {
        return glance(&args, &store, filter, &mut cx.out);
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
    if cx.out.is_table() {
        sum_up(&args, found, limit, if args.newest { "newest" } else { "first" });
    }
    Ok(())
}

fn sum_up(args: &Args, found: usize, limit: usize, end: &str) {
    if found == 0 {
        note("No message matches.");
    } else if found > limit && args.limit.is_none() {
        note(format!("Showing the {end} {limit}; use --limit for more, or a filter such as --state failed."));
    }
}

/// For a person, who wants to know how the latest went. The newest comes last, next to the prompt.
fn glance(args: &Args, store: &Store, filter: Filter, out: &mut Output) -> Result<()> {
    let filter = store.read(|tx| selection::without_unlisted(tx, filter))?;
    let limit = out.limit(args.limit);
    let mut rows = Vec::new();
    let now = clock::now();
    browse::each_record_along(
        store,
        &filter,
        Walk::NEWEST_FIRST,
        Results::Needless,
        limit.saturating_add(1),
        |record| {
            rows.push(GlanceRow::new(record, now));
            Ok(())
        },
    )?;
    let found = rows.len();
    rows.truncate(limit);
    if !args.newest {
        rows.reverse();
    }
    out.table(&GlanceRow::columns(&rows), &rows)?;
    sum_up(args, found, limit, "newest");
    Ok(())
}

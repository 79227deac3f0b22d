use super::filter::FilterArgs;
use crate::{
    cli::prelude::*,
    engine::browse,
    inspect::grouping::{self, Group, GroupBy},
    model::{MessageId, State, Timestamp},
    output::{Format, Output},
    sys::clock,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane message count -q orders --state pending",
    "qlane message count --state failed --by queue,error",
))]
pub struct Args {
    /// Count in groups, largest first. Errors that differ only in ids and such numbers are one group
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', ignore_case = true)]
    by: Vec<GroupBy>,
    /// At most this many groups [default: 50 in a table; otherwise all]
    #[arg(long, value_name = "N", requires = "by")]
    limit: Option<usize>,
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

/// Every field that a group can show. [`columns`] picks from them.
#[derive(Default, Serialize)]
struct GroupRow {
    queue: Option<String>,
    state: Option<State>,
    key: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    package: Option<MessageId>,
    run: Option<MessageId>,
    schedule: Option<String>,
    error: Option<String>,
    count: i64,
    first_at: Timestamp,
    last_at: Timestamp,
    example: MessageId,
    /// The two times in brief, which leaves a table room for the error.
    first: String,
    last: String,
}

impl Row for GroupRow {
    const COLUMNS: &[&str] = &["count"];
    const ID: &str = "example";
}

impl From<Group> for GroupRow {
    fn from((shared, tally): Group) -> Self {
        Self {
            queue: shared.queue,
            state: shared.state,
            key: shared.key,
            kind: shared.kind,
            package: shared.package,
            run: shared.run,
            schedule: shared.schedule,
            error: tally.error,
            count: tally.count,
            first_at: tally.first_at,
            last_at: tally.last_at,
            example: tally.example,
            first: clock::local_brief(tally.first_at),
            last: clock::local_brief(tally.last_at),
        }
    }
}

fn columns(by: &[GroupBy], is_table: bool) -> Vec<String> {
    let mut names = if is_table { vec!["count", "first", "last", "example"] } else { Vec::new() };
    for field in by {
        if !names.contains(&field.word()) {
            names.push(field.word());
        }
    }
    if !is_table {
        names.extend(["count", "first_at", "last_at", "example"]);
    }
    names.into_iter().map(str::to_owned).collect()
}

fn list_groups(out: &mut Output, args: &Args, mut groups: impl Iterator<Item = Group>) -> Result<()> {
    let limit = out.limit(args.limit);
    let mut listing = out.listing::<GroupRow>(&columns(&args.by, out.is_table()))?;
    let mut shown = 0;
    let mut example = None;
    for row in groups.by_ref().take(limit).map(GroupRow::from) {
        shown += 1;
        if example.is_none() && row.error.is_some() {
            example = Some(row.example);
        }
        listing.push(&row)?;
    }
    listing.finish()?;
    if !out.is_table() {
        return Ok(());
    }
    let left_out = groups.count();
    if shown + left_out == 0 {
        note("No message matches.");
    } else if left_out > 0 && args.limit.is_none() {
        note(format!("Showing the largest {shown} of {} groups; use --limit for more.", shown + left_out));
    }
    if let Some(id) = example {
        output::hint(format!("see one with `qlane logs {id}`"));
        output::hint(format!("retry its kind, in every queue, with `qlane retry --error-like {id}`"));
    }
    Ok(())
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let filter = store.read(|tx| args.filter.resolve(tx))?;
    if !args.by.is_empty() {
        return list_groups(&mut cx.out, &args, grouping::count_by(&store, &filter, &args.by)?);
    }
    let count = browse::count(&store, &filter)?;
    if matches!(cx.out.format, Format::Table | Format::Ids) {
        cx.out.line(count)
    } else {
        cx.out.show(&Count { count })
    }
}

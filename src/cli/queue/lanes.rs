use crate::{
    cli::prelude::*,
    engine::browse::{self, LaneOverview},
    model::{MessageId, STRICT_LANE, Seconds, State},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane queue lanes orders", "qlane retry $(qlane queue lanes orders --held -o ids)"))]
pub struct Args {
    name: String,
    /// Only the lanes that a failure holds
    #[arg(long)]
    held: bool,
    /// At most this many [default: 50 in a table; otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

#[derive(Default, Serialize)]
struct LaneRow {
    /// Null for a strict queue's one lane.
    key: Option<String>,
    head: MessageId,
    /// The state of the head.
    state: State,
    held: bool,
    /// How many messages wait behind the head.
    waiting: i64,
    pending: i64,
    age_seconds: Seconds,
    error: Option<String>,
}

impl Row for LaneRow {
    const COLUMNS: &[&str] = &["key?", "head", "state", "waiting", "age_seconds", "error?"];
    const ID: &str = "head";
}

impl From<LaneOverview> for LaneRow {
    fn from(overview: LaneOverview) -> Self {
        let held = overview.is_held();
        let LaneOverview { key, lane, head_state, head_age, head_error } = overview;
        Self {
            key: Some(key).filter(|key| key != STRICT_LANE),
            head: lane.head,
            state: head_state,
            held,
            waiting: lane.waiting(),
            pending: lane.waiting() + i64::from(head_state.is_pending()),
            age_seconds: Seconds(head_age),
            error: head_error,
        }
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let queue = store.read(|tx| tx.queue_named(&args.name))?;
    let limit = cx.out.limit(args.limit);
    let mut listing = cx.out.listing::<LaneRow>(&[])?;
    let mut found = 0;
    // One more than the limit shows whether any were left out.
    browse::each_lane(&store, &queue, args.held, limit.saturating_add(1), |lane| {
        found += 1;
        if found <= limit { listing.push(&lane.into()) } else { Ok(()) }
    })?;
    listing.finish()?;
    match found {
        0 if cx.out.is_table() && args.held => note("No lane is held."),
        0 if cx.out.is_table() => note("No lane has unfinished messages. Messages without a key are not listed here."),
        _ if found > limit && args.limit.is_none() => note(format!("Showing the first {limit}; use --limit for more.")),
        _ => {}
    }
    Ok(())
}

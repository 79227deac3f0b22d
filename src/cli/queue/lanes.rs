use crate::{
    cli::prelude::*,
    engine::survey::{LaneCursor, LaneSummary},
    model::{Band, MessageId, Seconds, State, Timestamp},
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
    /// The head's.
    state: State,
    held: bool,
    /// Behind the head.
    waiting: i64,
    pending: i64,
    age_seconds: Seconds,
    error: Option<String>,
}

impl Row for LaneRow {
    const COLUMNS: &[&str] = &["key?", "head", "state", "waiting", "age_seconds", "error?"];
    const ID: &str = "head";
}

impl LaneRow {
    fn new(LaneSummary { key, lane, head, error }: LaneSummary, now: Timestamp) -> Self {
        Self {
            key: Some(key).filter(|key| !key.is_empty()),
            head: lane.head,
            state: head.slot.state(now),
            held: head.slot.band == Band::Held,
            waiting: lane.waiting(),
            pending: lane.waiting() + i64::from(head.slot.band.is_pending()),
            age_seconds: Seconds(now.since(head.header.enqueued_at)),
            error,
        }
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let queue = store.read(|tx| tx.queue_named(&args.name))?;
    let limit = cx.out.limit(args.limit);
    let (mut listing, mut cursor, mut found) = (cx.out.listing::<LaneRow>(&[])?, LaneCursor::START, 0);
    while found <= limit && !matches!((&cursor, args.held), (LaneCursor::End, _) | (LaneCursor::Others(_), true)) {
        let (page, now) = store.read(|tx| Ok((cursor.next_page(tx, &queue, limit.min(1000) + 1)?, tx.now)))?;
        for lane in page {
            found += 1;
            if found <= limit {
                listing.push(&LaneRow::new(lane, now))?;
            }
        }
    }
    listing.finish()?;
    match found {
        0 if cx.out.is_table() && args.held => note("No lane is held."),
        0 if cx.out.is_table() => note("No lane has unfinished messages. Messages without a key are not listed here."),
        _ if found > limit && args.limit.is_none() => note(format!("Showing the first {limit}; use --limit for more.")),
        _ => {}
    }
    Ok(())
}

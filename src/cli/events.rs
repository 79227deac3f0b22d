use crate::{
    cli::prelude::*,
    inspect::wait,
    model::{Action, AuditEntry, LogPosition, Timestamp, text},
    sys::clock,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane events -q orders --since 2h",
    "qlane events --action stop,start --by alice",
    "qlane events --follow -o jsonl",
))]
pub struct Args {
    /// Only those about this queue, or a quoted glob of queues
    #[arg(short, long)]
    queue: Option<String>,
    /// Only these actions
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    action: Vec<Action>,
    /// Only those of this user
    #[arg(long, value_name = "USER", visible_alias = "user")]
    by: Option<String>,
    /// Only since this time, or this long ago
    #[arg(long, value_name = "TIME|D", value_parser = clock::parse_since)]
    since: Option<Timestamp>,
    /// Only the latest N [default: 50 in a table; otherwise all 10,000 that are kept]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Go on printing events as they happen
    #[arg(short, long)]
    follow: bool,
}

impl Row for AuditEntry {
    const COLUMNS: &[&str] = &["at", "by", "action", "noun", "name", "queue?", "detail?"];
}

impl Args {
    fn wants(&self, event: &AuditEntry) -> bool {
        self.queue.as_ref().is_none_or(|pattern| event.queue.as_ref().is_some_and(|name| text::matches(pattern, name)))
            && (self.action.is_empty() || self.action.contains(&event.action))
            && self.by.as_ref().is_none_or(|user| event.by == *user)
            && self.since.is_none_or(|since| event.at >= since)
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let all = store.read(|tx| tx.log_after::<AuditEntry>(LogPosition::default()))?;
    let end = all.last().map(|(position, _)| *position).unwrap_or_default();
    let mut events: Vec<_> = all.into_iter().map(|(_, event)| event).filter(|event| args.wants(event)).collect();
    let limit = cx.out.limit(args.limit);
    let earlier = events.drain(..events.len().saturating_sub(limit)).count();
    if earlier > 0 && args.limit.is_none() {
        note(format!("Leaving out {}; use --limit for more.", plural(earlier, "earlier event")));
    }
    if !args.follow {
        return cx.out.list(&events, "No events.");
    }
    cx.out.follow(&events)?;
    wait::follow_trail(&store, end, |mut events: Vec<AuditEntry>| {
        events.retain(|event| args.wants(event));
        cx.out.follow(&events)
    })
}

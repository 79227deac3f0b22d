use super::MappingRow;
use crate::{
    cli::prelude::*,
    intake::{self, routing},
    model::{Options, Priority, Route, text},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane mapping test --actor jane --data-area EU --class Report --action Print",
    "qlane mapping test --integration crm --type contact",
))]
pub struct Args {
    /// The message's type
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<String>,
    #[command(flatten)]
    route: Route,
}

#[derive(Default, Serialize)]
struct Routed {
    queue: String,
    mapping: Option<i64>,
    #[serde(rename = "try")]
    try_number: Option<usize>,
    priority: Priority,
    routed_by: Option<String>,
    /// The mappings that matched too, best first.
    lost: Vec<MappingRow>,
}

impl Row for Routed {
    const COLUMNS: &[&str] = &["queue", "mapping", "try", "priority"];
    const ID: &str = "queue";
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let options = Options { kind: args.kind, route: args.route, ..Options::default() };
    intake::check(&options)?;
    let (choice, mut matched) = cx.open()?.read(|tx| {
        Ok((routing::choose(tx, &options)?, routing::matching(tx, &options.route).collect::<Result<Vec<_>>>()?))
    })?;
    matched.retain(|mapping| Some(mapping) != choice.mapping.as_ref());
    let routed = Routed {
        queue: choice.queue,
        mapping: choice.mapping.as_ref().map(|mapping| mapping.id),
        try_number: choice.mapping.as_ref().and_then(|mapping| mapping.try_number()),
        priority: choice.priority.unwrap_or_default(),
        routed_by: choice.reason,
        lost: matched.into_iter().map(MappingRow::from).collect(),
    };
    if !cx.out.is_table() {
        return cx.out.show(&routed);
    }
    let fields = choice.mapping.map_or(String::new(), |mapping| format!(": {}", mapping.describe()));
    let reason = routed.routed_by.map_or("since no rule matches".to_owned(), |rule| format!("by {rule}{fields}"));
    cx.out.line(format!(
        "Goes to queue {} with priority {}, {}.",
        routed.queue,
        routed.priority,
        text::escape(&reason)
    ))?;
    if routed.lost.is_empty() {
        return Ok(());
    }
    cx.out.line(match routed.mapping {
        Some(_) => "\nThese match too, but lose to a lower try, or to more fields in the same one:",
        None => "\nThese match too, but groups and types come before mappings:",
    })?;
    cx.out.list(&routed.lost, "")
}

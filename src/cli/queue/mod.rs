mod add;
mod advice;
mod copy;
mod delete;
mod lanes;
mod list;
mod set;
mod show;
mod start;
mod stop;
mod switch;
pub mod unwatch;
mod wait;
pub mod watch;

pub use advice::moved_defaults;
pub use set::Change;
pub use stop::UntilIdle;

use crate::{
    inspect::{overview::QueueOverview, selection::Selection},
    model::{Pair, Provider, Result, Status, ThreadStatus, Timestamp, YesNo},
    output::rows::QueueRow,
    store::Store,
    sys::clock,
};

noun!(examples!(
    "qlane queue add orders --partition-by customer --exec ./ship.sh --max-attempts 5",
    "qlane queue list",
    "qlane queue stop orders --wait",
));

verbs! {
    /// Add a queue
    Add(add),
    /// List queues with their status and counts
    List(list),
    /// Show everything about one queue
    Show(show),
    /// Change a queue's settings
    Set(set),
    /// Add a queue with the settings of another
    Copy(copy),
    /// Delete a queue and its messages
    Delete(delete),
    /// Let running messages finish, and start no more
    #[command(visible_alias = "pause")]
    Stop(stop),
    /// Let a stopped queue run again
    #[command(visible_alias = "resume")]
    Start(start),
    /// Wait until queues have nothing pending or running
    Wait(wait),
    /// List a queue's lanes, held ones first
    Lanes(lanes),
    /// Send notices of a queue's failures somewhere, or follow them here
    Watch(watch),
    /// Remove watches
    Unwatch(unwatch),
}

fn row(store: &Store, name: &str) -> Result<QueueRow> {
    Ok(store.read(|tx| QueueOverview::named(tx, name))?.into())
}

// Which queues `list`, `stop` and `start` are about.
#[derive(clap::Args)]
struct Which {
    /// Names, or quoted globs such as 'app_*'
    #[arg(value_name = "QUEUE")]
    patterns: Vec<String>,
    /// Every queue
    #[arg(long)]
    all: bool,
    /// Only those with one of these statuses
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    status: Vec<Status>,
    /// Only those whose threads have one of these statuses
    #[arg(long, value_name = "STATUS", value_delimiter = ',', ignore_case = true)]
    thread_status: Vec<ThreadStatus>,
    /// Only active ones, or only inactive ones
    #[arg(long, value_name = "yes|no", ignore_case = true, hide_possible_values = true)]
    active: Option<YesNo>,
    /// Only those that this user added
    #[arg(long, value_name = "USER")]
    created_by: Option<String>,
    /// Only those added since then: 2h, 03:00, today, yesterday or a date
    #[arg(long, value_name = "TIME|D", value_parser = clock::parse_since)]
    created_since: Option<Timestamp>,
    /// Only those added before then
    #[arg(long, value_name = "TIME|D", value_parser = clock::parse_since)]
    created_until: Option<Timestamp>,
    /// Only those that this user changed last
    #[arg(long, value_name = "USER")]
    modified_by: Option<String>,
    /// Only those with this text in their name or description, in any letter case
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    grep: Option<String>,
    /// Only those of this provider
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    provider: Option<Provider>,
    /// Only those with this attribute; repeatable
    #[arg(long, value_name = "NAME=VALUE")]
    attr: Vec<Pair>,
}

impl Which {
    fn says_nothing(&self) -> bool {
        !self.all
            && self.patterns.is_empty()
            && self.status.is_empty()
            && self.thread_status.is_empty()
            && self.active.is_none()
            && self.created_by.is_none()
            && self.created_since.is_none()
            && self.created_until.is_none()
            && self.modified_by.is_none()
            && self.grep.is_none()
            && self.provider.is_none()
            && self.attr.is_empty()
    }

    fn selection(self) -> Selection {
        Selection {
            patterns: self.patterns,
            statuses: self.status,
            provider: self.provider,
            attributes: self.attr,
            thread_statuses: self.thread_status,
            active: self.active.map(|active| active == YesNo::Yes),
            created_by: self.created_by,
            created_since: self.created_since,
            created_until: self.created_until,
            modified_by: self.modified_by,
            text: self.grep,
        }
    }
}

//! The flags by which commands say which messages they mean.

use crate::{
    cli::prelude::*,
    engine::selection::Selection,
    model::{Filter, MessageId, State, Timestamp, choice::choice, text},
    store::Tx,
    sys::clock,
};

choice!(StateWord {
    Waiting = "waiting",
    Scheduled = "scheduled",
    Ready = "ready",
    Running = "running",
    Failed = "failed",
    Done = "done",
    Cancelled = "cancelled" | "canceled",
    Pending = "pending",
    Unfinished = "unfinished",
});

impl StateWord {
    fn covers(self, state: State) -> bool {
        match self {
            Self::Pending => state.is_pending(),
            Self::Unfinished => !state.is_finished(),
            single => single.word() == state.word(),
        }
    }
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    /// In these queues: names or quoted globs; repeatable
    #[arg(short, long = "queue", value_name = "QUEUE", value_delimiter = ',')]
    queues: Vec<String>,
    /// In one of these states
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    state: Vec<StateWord>,
    /// With this key
    #[arg(short, long, allow_negative_numbers = true)]
    key: Option<String>,
    /// Of this type
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<String>,
    /// From this package, which has the number of its first message
    #[arg(long, value_name = "N")]
    package: Option<MessageId>,
    /// Enqueued since this time, or this long ago
    #[arg(long, value_name = "TIME|D", value_parser = clock::parse_since)]
    since: Option<Timestamp>,
    /// Whose error contains this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    error: Option<String>,
}

impl FilterArgs {
    pub fn resolve(&self, tx: &Tx) -> Result<Filter> {
        if let Some(key) = &self.key {
            text::check_field("key", key)?;
        }
        let queues = if self.queues.is_empty() {
            None
        } else {
            Some(Selection::named(&self.queues).queues(tx)?.iter().map(|queue| queue.id).collect())
        };
        let mut states = State::ALL.to_vec();
        states.retain(|state| self.state.iter().any(|word| word.covers(*state)));
        Ok(Filter {
            queues,
            states,
            key: self.key.clone(),
            kind: self.kind.clone(),
            package: self.package,
            since: self.since,
            error: self.error.clone(),
        })
    }
}

//! The flags by which commands say which messages they mean.

use crate::{
    cli::prelude::*,
    engine::runs,
    inspect::selection::Selection,
    model::{FieldValue, Filter, MessageId, Schedule, State, Timestamp, choice::choice, error_kinds::kind_of, text},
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
    /// Of this run of a schedule, which has the number of its first message
    #[arg(long, value_name = "N", value_parser = super::parse_id)]
    run: Option<MessageId>,
    /// Of any run of this schedule
    #[arg(long, value_name = "NAME")]
    schedule: Option<String>,
    /// Enqueued since then: 2h, 03:00, today, yesterday or a date
    #[arg(long, value_name = "TIME|D", value_parser = clock::parse_since)]
    since: Option<Timestamp>,
    /// Enqueued before then
    #[arg(long, value_name = "TIME|D", value_parser = clock::parse_since)]
    until: Option<Timestamp>,
    /// Done, failed or cancelled since then
    #[arg(long, value_name = "TIME|D", value_parser = clock::parse_since)]
    ended_since: Option<Timestamp>,
    /// Whose payload contains exactly this text
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    grep: Option<String>,
    /// Whose kept stdout or stderr contains exactly this text
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    log_grep: Option<String>,
    /// Whose payload has this value in a field, such as customer.id=7; repeatable
    #[arg(long = "where", value_name = "FIELD=VALUE")]
    fields: Vec<FieldValue>,
    /// Whose error contains this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    error: Option<String>,
    /// Whose error is of the same kind as this message's, as `count --by error` groups them
    #[arg(long, value_name = "ID", value_parser = super::parse_id)]
    error_like: Option<MessageId>,
}

fn kind_of_error(tx: &Tx, id: MessageId) -> Result<String> {
    match tx.error(&tx.message(id)?.slot)? {
        Some(error) => Ok(kind_of(&error)),
        None => Err(Error::conflict(format!("message {id} has no error"))
            .hint("take an example from `qlane message count --state failed --by error`")),
    }
}

/// The messages of a deleted schedule can still be chosen by its name.
fn check_schedule(tx: &Tx, name: &str) -> Result<()> {
    let filter = Filter { schedule: Some(name.to_owned()), ..Filter::default() };
    match tx.get::<Schedule>(name) {
        Err(error) if error.kind != ErrorKind::NotFound || tx.first_match(&filter)?.is_none() => Err(error),
        _ => Ok(()),
    }
}

impl FilterArgs {
    pub fn resolve(&self, tx: &Tx) -> Result<Filter> {
        if let Some(key) = &self.key {
            text::check_field("key", key)?;
        }
        if let (Some(since), Some(until)) = (self.since, self.until)
            && until < since
        {
            output::warn(format!("--until {} is before --since {}", clock::local(until), clock::local(since)));
        }
        // A run that is gone has no messages, but the id of another message is a mistake.
        if let Some(number) = self.run
            && tx.find_message(number)?.is_some_and(|message| message.run_number() != self.run)
        {
            runs::get(tx, number)?;
        }
        if let Some(name) = &self.schedule {
            check_schedule(tx, name)?;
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
            run: self.run,
            schedule: self.schedule.clone(),
            since: self.since,
            error: self.error.clone(),
            error_kind: self.error_like.map(|id| kind_of_error(tx, id)).transpose()?,
            until: self.until,
            ended_since: self.ended_since,
            grep: self.grep.clone(),
            log_grep: self.log_grep.clone(),
            fields: self.fields.clone(),
        })
    }
}

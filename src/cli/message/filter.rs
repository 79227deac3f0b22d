//! How `list`, `count` and the verbs that change messages say which ones they mean.

use std::io::Write;

use crate::{
    cli::prelude::*,
    engine::{operator::Summary, selection::Selection},
    model::{Action, Message, MessageId, State, Timestamp, choice::choice, is_default, text},
    store::{Filter, Store, Tx},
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
            Self::Pending => state < State::Running,
            Self::Unfinished => state < State::Done,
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
        self.key.iter().try_for_each(|key| text::check_field("key", key))?;
        let queues = (!self.queues.is_empty()).then(|| Selection::named(&self.queues).queues(tx)).transpose()?;
        Ok(Filter {
            queues: queues.map(|queues| queues.iter().map(|queue| queue.id).collect()),
            states: State::ALL
                .iter()
                .copied()
                .filter(|state| self.state.iter().any(|word| word.covers(*state)))
                .collect(),
            key: self.key.clone(),
            kind: self.kind.clone(),
            package: self.package,
            since: self.since,
            error: self.error.clone(),
        })
    }
}

// The messages that a verb acts on.
#[derive(clap::Args)]
pub struct Chosen {
    /// Message ids. Leave them out to choose by filter
    #[arg(value_name = "ID", value_parser = super::parse_id)]
    ids: Vec<MessageId>,
    /// Every message that it applies to
    #[arg(long)]
    all: bool,
    /// Print the ids that would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

/// How one verb treats a choice of messages.
pub struct Verb<'a> {
    pub action: Action,
    pub past: &'static str,
    /// A filter passes over messages in other states.
    pub applies_to: &'static [State],
    /// Narrows a filter that names no state.
    pub by_default: fn(&Message) -> bool,
    pub confirms: bool,
    pub apply: &'a dyn Fn(&Tx, &[MessageId]) -> Result<Summary>,
}

#[derive(Default, Serialize)]
pub struct Changes {
    action: Action,
    count: usize,
    ids: Vec<MessageId>,
    unchanged: Vec<MessageId>,
    released: i64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    new_ids: Vec<MessageId>,
    dry_run: bool,
}

impl Row for Changes {
    const COLUMNS: &[&str] = &["action", "count"];

    fn write_id(&self, to: &mut dyn Write) -> std::io::Result<()> {
        let ids = if self.new_ids.is_empty() { &self.ids } else { &self.new_ids };
        ids.iter().try_for_each(|id| writeln!(to, "{id}"))
    }
}

impl Chosen {
    pub fn is_by_filter(&self) -> bool {
        self.ids.is_empty()
    }

    /// In id order, and none above `newest`.
    fn ids(&self, tx: &Tx, verb: &Verb, newest: MessageId) -> Result<Vec<MessageId>> {
        let mut ids = self.ids.clone();
        if self.is_by_filter() {
            let mut filter = self.filter.resolve(tx)?;
            let names_states = !filter.states.is_empty();
            filter.states = verb
                .applies_to
                .iter()
                .copied()
                .filter(|state| !names_states || filter.states.contains(state))
                .collect();
            if !filter.states.is_empty() {
                let wanted = |message: &Message| message.id() <= newest && (names_states || (verb.by_default)(message));
                tx.each_match(&filter, |message| ids.extend(wanted(message).then_some(message.id())))?;
            }
        }
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    pub fn apply(&self, cx: &Context, store: &Store, verb: &Verb) -> Result<Summary> {
        let has_filter = self.all || !is_default(&self.filter);
        if self.is_by_filter() != has_filter {
            let problem = if has_filter { "ids and filters do not mix" } else { "no message was named" };
            return Err(Error::usage(problem).hint("give ids, or a filter such as -q QUEUE, or --all"));
        }
        // What arrives while a person reads the question is not what they agreed to.
        let mut newest = MessageId::MAX;
        if verb.confirms && !self.dry_run && cx.needs_confirming() {
            let count = store.read(|tx| {
                newest = tx.last_id();
                self.ids.iter().try_for_each(|id| tx.message(*id).map(drop))?;
                self.ids(tx, verb, newest).map(|ids| ids.len())
            })?;
            if count > 0 || !cx.would_ask() {
                cx.confirm(&format!("Really {} {}", verb.action, plural(count, "message")))?;
            }
        }
        store.write_if(!self.dry_run, |tx| (verb.apply)(tx, &self.ids(tx, verb, newest)?))
    }

    pub fn report(&self, cx: &mut Context, verb: &Verb, summary: Summary) -> Result<()> {
        let Summary { changed, unchanged, released, copies, .. } = summary;
        let what =
            if let [id] = changed.as_slice() { format!("message {id}") } else { plural(changed.len(), "message") };
        let releasing =
            if released > 0 { format!(", releasing {} behind", plural(released, "message")) } else { String::new() };
        if self.dry_run {
            note(format!("Would {} {what}{releasing}.", verb.action));
        } else if !changed.is_empty() || unchanged.is_empty() {
            note(format!("{} {what}{releasing}.", verb.past));
        }
        let already = if verb.action == Action::Retry { "pending" } else { "cancelled" };
        unchanged.iter().take(20).for_each(|id| note(format!("Message {id} was {already} already.")));
        if let Some(id) = unchanged.first().filter(|_| verb.action == Action::Retry) {
            output::hint(format!("see what it waits for with `qlane why {id}`"));
        }
        let (new_ids, dry_run) = (if self.dry_run { Vec::new() } else { copies }, self.dry_run);
        if dry_run || !new_ids.is_empty() {
            super::adding::print_ids(cx);
        }
        cx.out.for_scripts(|| {
            Ok(Changes {
                action: verb.action,
                count: changed.len(),
                ids: changed,
                unchanged,
                released,
                new_ids,
                dry_run,
            })
        })
    }

    pub fn run(&self, cx: &mut Context, verb: &Verb) -> Result<()> {
        let summary = self.apply(cx, &cx.open()?, verb)?;
        self.report(cx, verb, summary)
    }
}

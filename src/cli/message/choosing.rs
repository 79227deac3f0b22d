//! What `retry`, `cancel`, `delete` and `requeue` have in common: choosing the messages, and saying what changed.

use std::io::Write;

use super::{adding, filter::FilterArgs};
use crate::{
    cli::prelude::*,
    engine::operator::{Operation, Summary},
    model::{Action, MessageId, is_default},
    store::{Store, Tx},
};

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
    fn is_by_filter(&self) -> bool {
        self.ids.is_empty()
    }

    /// In id order.
    fn select(&self, tx: &Tx, operation: &Operation) -> Result<Vec<MessageId>> {
        if self.is_by_filter() {
            return operation.select(tx, &self.filter.resolve(tx)?);
        }
        let mut ids = self.ids.clone();
        ids.sort_unstable();
        ids.dedup();
        for id in &ids {
            tx.message(*id)?;
        }
        Ok(ids)
    }

    /// Returns the ids that a person has agreed to, if the operation is one to ask about.
    fn confirm(&self, cx: &Context, store: &Store, operation: &Operation) -> Result<Option<Vec<MessageId>>> {
        let is_risky = *operation == Operation::Delete || (*operation == Operation::Cancel && self.is_by_filter());
        if !is_risky || self.dry_run || !cx.needs_confirming() {
            return Ok(None);
        }
        let ids = store.read(|tx| self.select(tx, operation))?;
        if !ids.is_empty() || !cx.would_ask() {
            cx.confirm(&format!("Really {} {}", operation.action(), plural(ids.len(), "message")))?;
        }
        Ok(Some(ids))
    }

    pub fn apply(&self, cx: &Context, store: &Store, operation: &Operation) -> Result<Summary> {
        let has_filter = self.all || !is_default(&self.filter);
        if self.is_by_filter() != has_filter {
            let problem = if has_filter { "ids and filters do not mix" } else { "no message was named" };
            return Err(Error::usage(problem).hint("give ids, or a filter such as -q QUEUE, or --all"));
        }
        let agreed = self.confirm(cx, store, operation)?;
        store.write_if(!self.dry_run, Scope::All, |tx| {
            let mut ids = self.select(tx, operation)?;
            // What arrived while a person read the question is not what they agreed to.
            if let Some(agreed) = &agreed {
                ids.retain(|id| agreed.binary_search(id).is_ok());
            }
            operation.apply(tx, &ids)
        })
    }

    pub fn report(&self, cx: &mut Context, operation: &Operation, summary: Summary) -> Result<()> {
        let Summary { changed, unchanged, released, copies, .. } = summary;
        let action = operation.action();
        let what =
            if let [id] = changed.as_slice() { format!("message {id}") } else { plural(changed.len(), "message") };
        let releasing =
            if released > 0 { format!(", releasing {} behind", plural(released, "message")) } else { String::new() };
        let did = match operation {
            Operation::Retry => "Retrying",
            Operation::Cancel => "Cancelled",
            Operation::Delete => "Deleted",
            Operation::Requeue { .. } => "Requeued",
        };
        if self.dry_run {
            note(format!("Would {action} {what}{releasing}."));
        } else if !changed.is_empty() || unchanged.is_empty() {
            note(format!("{did} {what}{releasing}."));
        }
        let already = if action == Action::Retry { "pending" } else { "cancelled" };
        for id in unchanged.iter().take(20) {
            note(format!("Message {id} was {already} already."));
        }
        if let Some(id) = unchanged.first()
            && action == Action::Retry
        {
            output::hint(format!("see what it waits for with `qlane why {id}`"));
        }
        let dry_run = self.dry_run;
        let new_ids = if dry_run { Vec::new() } else { copies };
        if dry_run || !new_ids.is_empty() {
            adding::print_ids(cx);
        }
        cx.out.for_scripts(|| {
            Ok(Changes { action, count: changed.len(), ids: changed, unchanged, released, new_ids, dry_run })
        })
    }

    pub fn run(&self, cx: &mut Context, operation: &Operation) -> Result<()> {
        let summary = self.apply(cx, &cx.open()?, operation)?;
        self.report(cx, operation, summary)
    }
}

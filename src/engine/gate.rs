//! Whether all the work of some queues has been done: what `--all-done` asks.

use std::sync::Arc;

use super::selection::Selection;
use crate::{
    model::{Error, ErrorKind, Queue, Result, text},
    store::Tx,
};

/// Notices are not the user's work, so their queue counts only if it is named.
fn gated_queues(tx: &Tx, selection: &Selection) -> Result<Vec<Arc<Queue>>> {
    let mut queues = selection.attended_queues(tx)?;
    queues.retain(|queue| !queue.is_notices() || selection.patterns.contains(&queue.name));
    Ok(queues)
}

/// The first queue that has failed messages, with their number.
pub fn first_with_failures(tx: &Tx, selection: &Selection) -> Result<Option<(String, i64)>> {
    let counts = tx.unfinished_counts()?;
    let failures = |queue: &Arc<Queue>| Some((queue.name.clone(), counts.get(&queue.id)?.failed()));
    Ok(gated_queues(tx, selection)?.iter().filter_map(failures).find(|(_, failed)| *failed > 0))
}

/// Succeeds only if every glob matches a queue, and every message there is done or cancelled.
pub fn check_all_done(tx: &Tx, selection: &Selection) -> Result<()> {
    let queues = gated_queues(tx, selection)?;
    for glob in selection.patterns.iter().filter(|pattern| text::is_glob(pattern)) {
        if !queues.iter().any(|queue| text::matches(glob, &queue.name)) {
            return Err(Error::new(ErrorKind::NotFound, format!("no queue matches '{glob}'"))
                .hint("see their names with `qlane queue list`"));
        }
    }
    if let Some((name, failed)) = first_with_failures(tx, selection)? {
        let failed = text::plural(failed, "failed message");
        return Err(Error::new(ErrorKind::WorkFailed, format!("queue '{name}' has {failed}"))
            .hint(format!("see `qlane message list -q {name} --state failed`")));
    }
    let counts = tx.unfinished_counts()?;
    for queue in queues {
        if let Some(left) = counts.get(&queue.id).map(|counts| counts.open()).filter(|left| *left > 0) {
            let (name, left) = (&queue.name, text::plural(left, "message"));
            return Err(Error::new(ErrorKind::DidNotHappen, format!("queue '{name}' has {left} left"))
                .hint(format!("see `qlane queue show {name}`")));
        }
    }
    Ok(())
}

//! Tells a person what a change of settings has done besides what they asked for.

use crate::{
    engine::group_queues,
    model::{Result, Settings, Span},
    store::Tx,
};

/// A sentence for each default that has moved because the handler has changed.
pub fn moved_defaults(old: &Settings, new: &Settings) -> Vec<String> {
    let mut sentences = Vec::new();
    if old.handler() == new.handler() {
        return sentences;
    }
    let mut compare = |flag: &str, was: String, is: String| {
        if was != is {
            sentences.push(format!("With the handler, the default of --{flag} changed from {was} to {is}."));
        }
    };
    if old.retry.is_none() && new.retry.is_none() {
        compare("retry", old.retry().to_string(), new.retry().to_string());
    }
    if old.time_limit.is_none() && new.time_limit.is_none() {
        let words = |limit: Option<Span>| limit.map_or("none".to_owned(), |limit| limit.to_string());
        compare("time-limit", words(old.time_limit()), words(new.time_limit()));
    }
    if let (None, None, Some(was), Some(is)) = (&old.dir, &new.dir, old.dir(), new.dir()) {
        compare("dir", was.to_owned(), is.to_owned());
    }
    sentences
}

/// Says so if the settings that have just changed from `old` set the queue apart from its group.
pub fn departure_from_group(tx: &Tx, name: &str, old: &Settings) -> Result<Option<String>> {
    let queue = tx.queue_named(name)?;
    let Some(group) = group_queues::group_of(tx, &queue)? else { return Ok(None) };
    let changed = queue.settings.differences(old);
    let differing = group_queues::differences(tx, &group)?;
    if !differing.iter().any(|setting| changed.contains(setting)) {
        return Ok(None);
    }
    Ok(Some(format!(
        "It now differs from its group in {}. To change both, use `qlane group set {} --integration {}`.",
        differing.join(", "),
        group.name,
        group.integration
    )))
}

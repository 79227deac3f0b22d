//! Checks that the tables agree with each other, and derives again what can be derived.

use anyhow::Result;

use super::{
    postings::Postings,
    sql::{self, Sql},
};
use crate::{
    model::{MessageId, QueueId, text},
    store::backend::Flaw,
};

/// Returns every flaw that it found, having mended those that it can if `repair` is set.
pub fn verify(sql: Sql, postings: &mut Postings, repair: bool) -> Result<Vec<Flaw>> {
    let checks = [
        (query!("verify/slots_without_content"), "have a state but no content"),
        (query!("verify/messages_without_queue"), "are in no queue"),
        (query!("verify/messages_with_two_slots"), "have two states"),
        (query!("verify/messages_without_slot"), "have no state; a repair makes them failed"),
        (query!("verify/running_without_claim"), "are running, and nobody has them"),
        (query!("verify/scheduled_without_time"), "are scheduled for no time"),
        (query!("verify/ids_above_last"), "have ids that would be given out again"),
        (query!("verify/pauses_on_nothing"), "pause a queue though they are gone"),
        (query!("verify/history_without_message"), "are gone, and have left their history"),
        (query!("verify/edges_without_dependent"), "are finished or gone, and still wait for others"),
    ];
    let mut flaws = Vec::new();
    for (statements, what) in checks {
        flaws.extend(check(sql, statements, repair, |found| format!("messages that {what}: {found}"))?);
    }
    for (queue, name) in sql.all("SELECT id, name FROM queues ORDER BY name", [], |row| <(_, String)>::try_from(row))? {
        if !postings_are_sound(sql, postings, queue)? {
            let problem = format!("queue '{name}': its index by key does not match its messages");
            flaws.push(Flaw { problem, repairable: true });
            if repair {
                postings.rebuild(queue)?;
            }
        }
    }
    // Last, because the repairs above move slots without counting them.
    let describe = |found| format!("the counts of {} are wrong", text::plural(found, "queue"));
    flaws.extend(check(sql, query!("verify/wrong_counts"), repair, describe)?);
    Ok(flaws)
}

/// Runs a file whose first statement counts a kind of flaw, and whose others repair it.
fn check(sql: Sql, statements: &str, repair: bool, describe: impl Fn(i64) -> String) -> Result<Option<Flaw>> {
    let statements: Vec<_> = sql::statements(statements).collect();
    let found = sql.number(statements[0], [])?;
    if found == 0 {
        return Ok(None);
    }
    let remedy = &statements[1..];
    if repair {
        for statement in remedy {
            sql.run(statement, [])?;
        }
    }
    Ok(Some(Flaw { problem: describe(found), repairable: !remedy.is_empty() }))
}

fn postings_are_sound(sql: Sql, postings: &mut Postings, queue: QueueId) -> Result<bool> {
    let mut keyed = 0;
    let mut all_are_found = true;
    sql.each(query!("messages/keys_in_queue"), [queue], |row| {
        let (key, id): (String, MessageId) = row.try_into()?;
        keyed += 1;
        all_are_found = postings.next(queue, &key, id.just_before())? == Some(id);
        Ok(all_are_found)
    })?;
    Ok(all_are_found && keyed == postings.count(queue)?)
}

//! Finds the members that a lane has in a band.

use anyhow::bail;
use rusqlite::CachedStatement;

use crate::{
    model::{QueueId, STRICT_LANE, Slot},
    store::{
        backend::LaneSearch,
        sqlite::{
            columns::read_slot,
            errors::Problem,
            postings::Postings,
            sql::{Sql, limit},
        },
    },
};

pub fn find(
    sql: Sql,
    postings: &mut Postings,
    queue: QueueId,
    searches: &[LaneSearch],
) -> anyhow::Result<Vec<Vec<Slot>>> {
    let in_band = &mut sql.prepare(query!("slots/in_band"))?;
    // Mostly the one member that is wanted is the key's very next id, and those of a batch's lanes are adjacent.
    let mut guesses = Vec::with_capacity(searches.len());
    for (index, search) in searches.iter().enumerate().filter(|(_, one)| one.limit == 1 && one.key != STRICT_LANE) {
        guesses.extend(postings.next(queue, search.key, search.after)?.map(|id| (search.band, id, index)));
    }
    guesses.sort_unstable();
    let mut found = vec![Vec::new(); searches.len()];
    for run in guesses.chunk_by(|one, next| one.0 == next.0 && one.1.is_adjacent_to(next.1)) {
        let (band, first, _) = run[0];
        for slot in in_band.query_map((queue, band, first.just_before(), limit(run.len())), read_slot)? {
            let slot = slot?;
            if let Ok(place) = run.binary_search_by_key(&slot.id, |(_, id, _)| *id) {
                found[run[place].2] = vec![slot];
            }
        }
    }
    for (search, members) in searches.iter().zip(&mut found).filter(|(_, members)| members.is_empty()) {
        *members = search_lane(postings, in_band, queue, search)?;
    }
    Ok(found)
}

/// The key's ids and the band's ids take turns to skip ahead, and each id on which they meet is a member.
fn search_lane(
    postings: &mut Postings,
    in_band: &mut CachedStatement,
    queue: QueueId,
    search: &LaneSearch,
) -> anyhow::Result<Vec<Slot>> {
    let mut after = search.after;
    if search.key == STRICT_LANE {
        let slots = in_band.query_map((queue, search.band, after, limit(search.limit)), read_slot)?;
        return Ok(slots.collect::<rusqlite::Result<_>>()?);
    }
    let mut members = Vec::with_capacity(1);
    while members.len() < search.limit
        && let Some(id) = postings.next(queue, search.key, after)?
        && let Some(slot) =
            in_band.query((queue, search.band, id.just_before(), 1))?.next()?.map(read_slot).transpose()?
    {
        if slot.id < id {
            bail!(Problem::Inconsistent(format!("message {} is out of order", slot.id)));
        } else if slot.id == id {
            members.push(slot);
            after = id;
        } else {
            after = slot.id.just_before();
        }
    }
    Ok(members)
}

//! Finds the members that a lane has in a band.

use anyhow::Context;
use foldhash::HashMap;

use crate::{
    model::{Band, QueueId, Result, STRICT_LANE, Slot},
    store::{
        backend::LaneSearch,
        postgres::{
            request::column,
            rows::{self, SLOT_COLUMNS},
            transaction::PostgresTransaction,
        },
    },
};

pub fn find(tx: &PostgresTransaction, queue: QueueId, searches: &[LaneSearch]) -> Result<Vec<Vec<Slot>>> {
    let mut found = vec![Vec::new(); searches.len()];
    let (unindexed, mut indexed): (Vec<_>, Vec<_>) = searches
        .iter()
        .zip(&mut found)
        .partition(|(search, _)| search.band == Band::Running && search.key != STRICT_LANE);

    if !indexed.is_empty() {
        let request = request!(
            query!("slots/lane_members"),
            queue,
            column(&indexed, |(search, _)| search.key),
            column(&indexed, |(search, _)| search.band),
            column(&indexed, |(search, _)| search.after),
            column(&indexed, |(search, _)| search.limit),
        );
        tx.all(request, |row| {
            let place: usize = rows::small(row, SLOT_COLUMNS.len())?.unwrap_or(0);
            indexed.get_mut(place.wrapping_sub(1)).context("an answer is for no search")?.1.push(rows::slot(row)?);
            Ok(())
        })?;
    }

    if let Some(after) = unindexed.iter().map(|(search, _)| search.after).min() {
        let mut running = HashMap::<String, Vec<Slot>>::default();
        let request = request!(query!("slots/running_with_keys"), queue, tx.above_floor(queue, Band::Running, after)?);
        tx.all(request, |row| {
            running.entry(row.try_get(SLOT_COLUMNS.len())?).or_default().push(rows::slot(row)?);
            Ok(())
        })?;
        for (search, members) in unindexed {
            let of_key = running.get(search.key).into_iter().flatten();
            members.extend(of_key.filter(|slot| slot.id > search.after).take(search.limit));
        }
    }
    Ok(found)
}

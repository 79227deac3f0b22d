//! Applies a batch of changes.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{columns::Json, postings::Postings, slots, sql::Sql};
use crate::{
    model::{
        Band, Counts, Delivery, Edge, HistoryEntry, Holder, Instance, Lane, Log, MessageId, QueueId, QueueState,
        is_default,
    },
    store::{
        backend::{Changes, EdgeChange, InstanceChange, LOG_LENGTH, Move, Removal},
        encoding::edge_columns,
    },
};

pub fn apply(sql: Sql, postings: &mut Postings, changes: &Changes) -> Result<()> {
    insert_messages(sql, postings, &changes.inserted)?;
    move_slots(sql, &changes.moved)?;
    for Delivery { message, payload } in &changes.contents {
        let header = &message.header;
        sql.run(
            "UPDATE messages SET type = ?, extra = ?, payload = ?, checksum = ? WHERE id = ?",
            (&header.kind, header.extra.as_ref().map(Json), payload, header.checksum, message.id()),
        )?;
    }
    for (edge, change) in &changes.edges {
        change_edge(sql, edge, *change)?;
    }
    change_times(sql, changes)?;
    add_history(sql, &changes.history)?;
    for (id, through) in &changes.forgotten_attempts {
        sql.run("DELETE FROM history WHERE message = ? AND attempt BETWEEN 2 AND ?", (id, through))?;
    }
    remove_messages(sql, postings, &changes.removed)?;
    for (trail, json) in &changes.trail_entries {
        add_to_log(sql, *trail, json)?;
    }
    for change in &changes.instances {
        change_instances(sql, change)?;
    }
    save_lanes(sql, &changes.lanes)?;
    for (queue, change) in &changes.counts {
        add_to_counts(sql, *queue, change)?;
    }
    for (queue, state) in &changes.states {
        let QueueState {
            paused_on,
            next_start,
            paced_until,
            last_failed,
            trouble,
            last_error,
            processed,
            totals,
            destinations,
        } = state;
        sql.run(
            "UPDATE queues SET paused_on = ?, next_start = ?, paced_until = ?, last_failed = ?, trouble = ?,
               last_error = ?, processed = ?, totals = ?, outages = ?
             WHERE id = ?",
            (
                paused_on,
                next_start,
                paced_until,
                last_failed,
                trouble,
                last_error,
                processed,
                Json(totals),
                Json(destinations),
                queue,
            ),
        )?;
    }
    for claim in &changes.saved_claims {
        let (worker, expires) = match claim.holder {
            Holder::Worker(worker) => (Some(worker), None),
            Holder::Lease(expires) => (None, Some(expires)),
        };
        sql.run(
            "REPLACE INTO claims (id, queue, worker, expires, cancels, thread) VALUES (?, ?, ?, ?, ?, ?)",
            (claim.id, claim.queue, worker, expires, claim.requests, claim.thread),
        )?;
    }
    for id in &changes.removed_claims {
        sql.run("DELETE FROM claims WHERE id = ?", [id])?;
    }
    Ok(())
}

// With OR FAIL, SQLite keeps no journal for a statement. Any failure ends the transaction anyway.
fn insert_messages(sql: Sql, postings: &mut Postings, new: &[Delivery]) -> Result<()> {
    let insert = "INSERT OR FAIL INTO messages (id, queue, key, type, enqueued_at, package, row, dedup, extra, payload, checksum)";
    sql.insert_rows(insert, new, |row, Delivery { message, payload }| {
        let header = &message.header;
        row.bind(message.id())?.bind(message.slot.queue)?.bind(&header.key)?.bind(&header.kind)?;
        row.bind(header.enqueued_at)?.bind(header.package)?.bind(header.row)?.bind(&header.dedup)?;
        row.bind(header.extra.as_ref().map(Json))?.bind(payload)?.bind(header.checksum)?;
        Ok(())
    })?;
    slots::insert(sql, new.iter().map(|one| &one.message.slot).collect())?;
    for Delivery { message, .. } in new {
        if let Some(key) = &message.header.key {
            postings.add(message.slot.queue, key, message.id())?;
        }
    }
    Ok(())
}

/// Deleting and inserting in key order searches the table once for each slot, where an UPDATE does so several times.
fn move_slots(sql: Sql, moves: &[Move]) -> Result<()> {
    slots::delete(sql, moves.iter().map(|one| (one.to.queue, one.from, one.to.id)).collect())?;
    slots::insert(sql, moves.iter().map(|one| &one.to).collect())
}

fn change_edge(sql: Sql, edge: &Edge, change: EdgeChange) -> Result<()> {
    let statement = match change {
        EdgeChange::Open => {
            // `open` is part of the key, so the new row would not replace a closed one.
            change_edge(sql, edge, EdgeChange::Remove)?;
            "INSERT INTO edges (open, is_package, prerequisite, dependent) VALUES (1, ?, ?, ?)"
        }
        EdgeChange::Close => {
            "UPDATE OR REPLACE edges SET open = 0 WHERE open = 1 AND is_package = ? AND prerequisite = ? AND dependent = ?"
        }
        EdgeChange::Remove => {
            "DELETE FROM edges WHERE open IN (0, 1) AND is_package = ? AND prerequisite = ? AND dependent = ?"
        }
    };
    let (is_package, prerequisite) = edge_columns(edge.prerequisite);
    sql.run(statement, (is_package, prerequisite, edge.dependent)).map(drop)
}

fn change_times(sql: Sql, changes: &Changes) -> Result<()> {
    for expiry in &changes.removed_expiries {
        sql.run("DELETE FROM expiries WHERE at = ? AND message = ?", (expiry.at, expiry.message))?;
    }
    for expiry in &changes.added_expiries {
        sql.run("REPLACE INTO expiries (at, message) VALUES (?, ?)", (expiry.at, expiry.message))?;
    }
    for (queue, before) in &changes.forgotten_starts {
        sql.run("DELETE FROM lane_starts INDEXED BY lane_starts_by_time WHERE queue = ? AND at < ?", (queue, before))?;
    }
    for (queue, key, at) in &changes.lane_starts {
        sql.run("REPLACE INTO lane_starts (queue, key, at) VALUES (?, ?, ?)", (queue, key, at))?;
    }
    Ok(())
}

fn add_history(sql: Sql, entries: &[(MessageId, HistoryEntry)]) -> Result<()> {
    let insert =
        "INSERT OR FAIL INTO history (message, kind, attempt, started_at, at, exit_code, note, stderr, data, layout)";
    sql.insert_rows(insert, entries, |row, (id, entry)| {
        row.bind(id)?.bind(entry.kind)?.bind(entry.attempt)?.bind(entry.started_at)?.bind(entry.at)?;
        row.bind(entry.exit_code)?.bind(&entry.note)?.bind(&entry.stderr)?.bind(&entry.data)?;
        row.bind(Some(&entry.layout).filter(|layout| !is_default(*layout)).map(Json))?;
        Ok(())
    })
}

fn remove_messages(sql: Sql, postings: &mut Postings, removed: &[Removal]) -> Result<()> {
    slots::delete(sql, removed.iter().map(|one| (one.queue, one.band, one.id)).collect())?;
    let mut ids: Vec<_> = removed.iter().map(|one| one.id).collect();
    ids.sort_unstable();
    for run in ids.chunk_by(|id, next| id.is_adjacent_to(*next)) {
        let ends = [run[0], run[run.len() - 1]];
        sql.run("DELETE FROM messages WHERE id BETWEEN ? AND ?", ends)?;
        sql.run("DELETE FROM history WHERE message BETWEEN ? AND ?", ends)?;
    }
    let mut by_key = BTreeMap::<_, Vec<_>>::new();
    for Removal { queue, id, key, .. } in removed {
        if let Some(key) = key {
            by_key.entry((*queue, key)).or_default().push(*id);
        }
    }
    for ((queue, key), ids) in by_key {
        postings.remove(queue, key, ids)?;
    }
    Ok(())
}

fn add_to_log(sql: Sql, trail: Log, json: &str) -> Result<()> {
    let trail = trail as i64;
    let position = sql.number("SELECT max(id) FROM events WHERE trail = ?", [trail])?.saturating_add(1);
    sql.run("INSERT INTO events (trail, id, body) VALUES (?, ?, ?)", (trail, position, json))?;
    if position > LOG_LENGTH {
        sql.run("DELETE FROM events WHERE trail = ? AND id = ?", (trail, position - LOG_LENGTH))?;
    }
    Ok(())
}

fn change_instances(sql: Sql, change: &InstanceChange) -> Result<()> {
    let save = |insert, Instance { owner, key, version, hash }: &Instance| sql.run(insert, (owner, key, version, hash));
    match change {
        InstanceChange::Save(instance) => {
            save("REPLACE INTO instances (owner, key, version, hash) VALUES (?, ?, ?, ?)", instance)?
        }
        InstanceChange::SaveIfNew(instance) => {
            save("INSERT OR IGNORE INTO instances (owner, key, version, hash) VALUES (?, ?, ?, ?)", instance)?
        }
        InstanceChange::RemoveAllOf(owner) => sql.run("DELETE FROM instances WHERE owner = ?", [owner])?,
    };
    Ok(())
}

fn save_lanes(sql: Sql, lanes: &[(QueueId, String, Option<Lane>)]) -> Result<()> {
    let mut in_key_order: Vec<_> = lanes.iter().collect();
    in_key_order.sort_unstable_by_key(|(queue, key, _)| (queue, key));
    let mut kept = Vec::with_capacity(lanes.len());
    for (queue, key, lane) in in_key_order {
        match lane {
            Some(lane) => kept.push((queue, key, lane)),
            None => drop(sql.run("DELETE FROM lanes WHERE queue = ? AND key = ?", (queue, key))?),
        }
    }
    sql.insert_rows("REPLACE INTO lanes (queue, key, head, size, ahead, floor)", &kept, |row, (queue, key, lane)| {
        row.bind(queue)?.bind(key)?.bind(lane.head)?.bind(lane.size)?.bind(lane.followers)?.bind(lane.floor)?;
        Ok(())
    })
}

/// A band without messages has no row, so that a search by band finds only the queues that have some there.
fn add_to_counts(sql: Sql, queue: QueueId, change: &Counts) -> Result<()> {
    for band in Band::ALL.into_iter().filter(|band| change.of(*band) != 0) {
        sql.run(query!("summaries/add_to_count"), (band, queue, change.of(band)))?;
        if change.of(band) < 0 {
            sql.run("DELETE FROM counts WHERE band = ? AND queue = ? AND n = 0", (band, queue))?;
        }
    }
    Ok(())
}

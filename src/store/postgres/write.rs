//! Turns a batch of changes into statements: one for each table, however many rows it changes.

use std::collections::BTreeMap;

use super::{
    request::{column, json},
    transaction::PostgresTransaction as Tx,
};
use crate::{
    model::{Delivery, Edge, HistoryEntry, Instance, Lane, MessageId, QueueId, Slot, is_default},
    store::{
        backend::{Changes, EdgeChange, InstanceChange, LOG_LENGTH, Move},
        encoding::{Rare, edge_columns},
    },
};

/// Statements wait for the next read only up to this number, or until one write's payloads are this large.
pub const MAX_UNSENT: usize = 28;
pub const MAX_UNSENT_BYTES: usize = 1 << 19;

pub fn apply(tx: &Tx, changes: &Changes) {
    insert_messages(tx, &changes.inserted);
    move_slots(tx, &changes.moved);
    for Delivery { message, payload } in &changes.contents {
        let header = &message.header;
        let update = "UPDATE messages SET type = $1, extra = $2, payload = $3, checksum = $4 WHERE id = $5";
        tx.push(request!(
            update,
            header.kind.as_deref(),
            header.extra.as_ref().map(json),
            payload.as_slice(),
            header.checksum.map(|checksum| checksum.0),
            message.id()
        ));
    }
    change_edges(tx, &changes.edges);
    change_times(tx, changes);
    add_history(tx, &changes.history);
    for (id, through) in &changes.forgotten_attempts {
        tx.push(request!("DELETE FROM history WHERE message = $1 AND attempt BETWEEN 2 AND $2", *id, *through));
    }
    if let removed @ [_, ..] = changes.removed.as_slice() {
        tx.push(request!(
            query!("messages/remove"),
            column(removed, |one| one.queue),
            column(removed, |one| one.band),
            column(removed, |one| one.id),
        ));
    }
    add_to_trails(tx, changes);
    change_instances(tx, &changes.instances);
    save_lanes(tx, &changes.lanes);
}

fn rare(slot: &Slot) -> Option<String> {
    Rare::of(slot).as_ref().map(json)
}

fn insert_messages(tx: &Tx, new: &[Delivery]) {
    if new.is_empty() {
        return;
    }
    let slots = || new.iter().map(|one| &one.message.slot);
    let headers = || new.iter().map(|one| &one.message.header);
    tx.push(request!(
        query!("messages/insert"),
        column(slots(), |slot| slot.id),
        column(slots(), |slot| slot.queue),
        column(headers(), |header| header.key.as_deref()),
        column(headers(), |header| header.kind.as_deref()),
        column(headers(), |header| header.enqueued_at),
        column(headers(), |header| header.package),
        column(headers(), |header| header.row),
        column(headers(), |header| header.dedup.as_deref()),
        column(headers(), |header| header.extra.as_ref().map(json)),
        column(new, |one| one.payload.as_slice()),
        column(slots(), |slot| slot.band),
        column(slots(), |slot| slot.priority),
        column(slots(), |slot| slot.due),
        column(slots(), |slot| slot.attempts),
        column(slots(), rare),
        column(headers(), |header| header.checksum.map(|checksum| checksum.0)),
    ));
}

fn move_slots(tx: &Tx, moves: &[Move]) {
    if moves.is_empty() {
        return;
    }
    let runs: Vec<_> = moves.chunk_by(|one, next| one.from == next.from && one.to.is_continued_by(&next.to)).collect();
    let slots = || runs.iter().map(|run| &run[0].to);
    tx.push(request!(
        query!("slots/move"),
        column(slots(), |slot| slot.queue),
        column(&runs, |run| run[0].from),
        column(slots(), |slot| slot.id),
        column(&runs, |run| run[run.len() - 1].to.id),
        column(slots(), |slot| slot.band),
        column(slots(), |slot| slot.priority),
        column(slots(), |slot| slot.due),
        column(slots(), |slot| slot.attempts),
        column(slots(), |slot| slot.started_at),
        column(slots(), |slot| slot.finished_at),
        column(slots(), |slot| slot.exit_code),
        column(slots(), |slot| slot.claim),
        column(slots(), |slot| slot.failures),
        column(slots(), |slot| slot.first_failure),
        column(slots(), |slot| slot.crashes.map(|crashes| crashes.alone)),
        column(slots(), |slot| slot.cancel_requested),
        column(slots(), rare),
        moves.len(),
    ));
}

/// Only the last change to an edge counts, so each is removed and then written as that leaves it.
fn change_edges(tx: &Tx, changes: &[(Edge, EdgeChange)]) {
    if changes.is_empty() {
        return;
    }
    let mut last: BTreeMap<_, _> = changes.iter().copied().collect();
    let columns = |edges: &BTreeMap<Edge, EdgeChange>| {
        (
            column(edges.keys(), |edge| edge_columns(edge.prerequisite).0),
            column(edges.keys(), |edge| edge_columns(edge.prerequisite).1),
            column(edges.keys(), |edge| edge.dependent),
        )
    };
    let (kinds, prerequisites, dependents) = columns(&last);
    tx.push(request!(query!("edges/remove"), kinds, prerequisites, dependents));
    last.retain(|_, change| *change != EdgeChange::Remove);
    let (kinds, prerequisites, dependents) = columns(&last);
    let open = column(last.values(), |change| *change == EdgeChange::Open);
    tx.push(request!("INSERT INTO edges SELECT * FROM unnest($1, $2, $3, $4)", open, kinds, prerequisites, dependents));
}

fn change_times(tx: &Tx, changes: &Changes) {
    let remove = "DELETE FROM expiries WHERE ctid = ANY (ARRAY (
        SELECT (SELECT ctid FROM expiries WHERE at = old.at AND message = old.id) FROM unnest($1, $2) AS old (at, id)))";
    let add = "INSERT INTO expiries SELECT * FROM unnest($1, $2) ON CONFLICT DO NOTHING";
    for (statement, expiries) in [(remove, &changes.removed_expiries), (add, &changes.added_expiries)] {
        if !expiries.is_empty() {
            tx.push(request!(statement, column(expiries, |one| one.at), column(expiries, |one| one.message)));
        }
    }
    for (queue, before) in &changes.forgotten_starts {
        tx.push(request!("DELETE FROM lane_starts WHERE queue = $1 AND at < $2", *queue, *before));
    }
    // One statement cannot change a row twice.
    let latest: BTreeMap<_, _> =
        changes.lane_starts.iter().map(|(queue, key, at)| ((*queue, key.as_str()), *at)).collect();
    if !latest.is_empty() {
        tx.push(request!(
            "INSERT INTO lane_starts SELECT * FROM unnest($1, $2, $3) ON CONFLICT (queue, key) DO UPDATE SET at = excluded.at",
            column(latest.keys(), |(queue, _)| *queue),
            column(latest.keys(), |(_, key)| *key),
            column(latest.values(), |at| *at),
        ));
    }
}

fn add_history(tx: &Tx, added: &[(MessageId, HistoryEntry)]) {
    // The server takes no request of more than 1 GB, so a large output goes by itself.
    let is_small = |entry: &HistoryEntry| entry.stderr.len() + entry.data.len() < 1 << 16;
    for added in added.chunk_by(|(_, one), (_, next)| is_small(one) && is_small(next)).flat_map(|run| run.chunks(5000))
    {
        let entries = || added.iter().map(|(_, entry)| entry);
        tx.push(request!(
            "INSERT INTO history (message, kind, attempt, started_at, at, exit_code, note, stderr, data, layout)
             SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
            column(added, |(id, _)| *id),
            column(entries(), |entry| entry.kind.word()),
            column(entries(), |entry| entry.attempt),
            column(entries(), |entry| entry.started_at),
            column(entries(), |entry| entry.at),
            column(entries(), |entry| entry.exit_code),
            column(entries(), |entry| entry.note.as_deref().map(str::as_bytes)),
            column(entries(), |entry| entry.stderr.as_slice()),
            column(entries(), |entry| entry.data.as_slice()),
            column(entries(), |entry| (!is_default(&entry.layout)).then(|| json(&entry.layout))),
        ));
    }
}

fn add_to_trails(tx: &Tx, changes: &Changes) {
    if !changes.trail_entries.is_empty() {
        tx.push(request!("SELECT pg_advisory_xact_lock($1)", tx.database.locks.logs()));
    }
    for run in changes.trail_entries.chunk_by(|(trail, _), (next, _)| trail == next) {
        let bodies = column(run, |(_, body)| body.as_str());
        tx.push(request!(query!("events/add"), run[0].0 as i64, bodies, LOG_LENGTH));
    }
}

fn change_instances(tx: &Tx, changes: &[InstanceChange]) {
    let save = "INSERT INTO instances SELECT * FROM unnest($1, $2, $3, $4)
        ON CONFLICT (owner, index_key(key)) DO UPDATE SET version = excluded.version, hash = excluded.hash";
    let save_if_new = "INSERT INTO instances SELECT * FROM unnest($1, $2, $3, $4) ON CONFLICT DO NOTHING";
    for run in changes.chunk_by(|one, next| std::mem::discriminant(one) == std::mem::discriminant(next)) {
        // One statement cannot change a row twice.
        let mut counted = BTreeMap::<_, &Instance>::new();
        for change in run {
            match change {
                InstanceChange::Save(new) => drop(counted.insert((&new.owner, &new.key), new)),
                InstanceChange::SaveIfNew(new) => drop(counted.entry((&new.owner, &new.key)).or_insert(new)),
                InstanceChange::RemoveAllOf(owner) => {
                    tx.push(request!("DELETE FROM instances WHERE owner = $1", owner.as_str()))
                }
            }
        }
        if !counted.is_empty() {
            tx.push(request!(
                if matches!(run[0], InstanceChange::Save(_)) { save } else { save_if_new },
                column(counted.values(), |instance| instance.owner.as_str()),
                column(counted.values(), |instance| instance.key.as_str()),
                column(counted.values(), |instance| instance.version),
                column(counted.values(), |instance| instance.hash.as_deref()),
            ));
        }
    }
}

fn save_lanes(tx: &Tx, lanes: &[(QueueId, String, Option<Lane>)]) {
    if !lanes.is_empty() {
        tx.push(request!(
            query!("summaries/save_lanes"),
            column(lanes, |(queue, ..)| *queue),
            column(lanes, |(_, key, _)| key.as_str()),
            column(lanes, |(.., lane)| lane.map(|lane| lane.head)),
            column(lanes, |(.., lane)| lane.map(|lane| lane.size)),
            column(lanes, |(.., lane)| lane.map(|lane| lane.followers)),
            column(lanes, |(.., lane)| lane.map(|lane| lane.floor)),
        ));
    }
}

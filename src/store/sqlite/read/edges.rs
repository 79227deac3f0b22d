//! Finds the edges from a list of prerequisites.
//!
//! Each step lands on the next edge in the table and skips the prerequisites before that, so a batch of messages
//! that nothing waits for takes one step.

use anyhow::{Result, bail};

use crate::{
    model::{Edge, MessageId, Prerequisite},
    store::{
        backend::EdgePage,
        encoding::edge_columns,
        sqlite::{columns::read_prerequisite, errors::Problem, sql::Sql},
    },
};

/// The first edge in the table that comes after `position`.
fn next_edge(sql: Sql, open: bool, position: Edge) -> Result<Option<Edge>> {
    let (is_package, prerequisite) = edge_columns(position.prerequisite);
    let next = sql.one(query!("edges/next"), (open, is_package, prerequisite, position.dependent), |row| {
        Ok(Edge { prerequisite: read_prerequisite(row)?, dependent: row.get(2)? })
    })?;
    if next.is_some_and(|next| next <= position) {
        bail!(Problem::Inconsistent(format!("what waits for {} is out of order", position.prerequisite)));
    }
    Ok(next)
}

/// The first edge from one of the prerequisites that comes after `after`.
fn next_from(sql: Sql, open: bool, mut from: &[Prerequisite], after: Option<Edge>) -> Result<Option<Edge>> {
    if let Some(after) = after {
        from = &from[from.partition_point(|prerequisite| *prerequisite < after.prerequisite)..];
    }
    while let Some(&prerequisite) = from.first() {
        let start = Edge { prerequisite, dependent: MessageId::ZERO };
        let Some(edge) = next_edge(sql, open, after.map_or(start, |after| after.max(start)))? else { break };
        match from.binary_search(&edge.prerequisite) {
            Ok(_) => return Ok(Some(edge)),
            Err(skipped) => from = &from[skipped..],
        }
    }
    Ok(None)
}

pub fn awaited(sql: Sql, prerequisites: &[Prerequisite]) -> Result<Vec<Prerequisite>> {
    let mut found = Vec::new();
    let mut after = None;
    while let Some(Edge { prerequisite, .. }) = next_from(sql, true, prerequisites, after)? {
        found.push(prerequisite);
        after = Some(Edge { prerequisite, dependent: MessageId(i64::MAX) });
    }
    Ok(found)
}

pub fn page(sql: Sql, page: EdgePage) -> Result<Vec<Edge>> {
    let mut found = Vec::new();
    while found.len() < page.limit
        && let Some(edge) = next_from(sql, page.open, page.from, found.last().copied().or(page.after))?
    {
        found.push(edge);
    }
    Ok(found)
}

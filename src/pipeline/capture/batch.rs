//! Works out which instances some of a source's events are about.

use std::collections::BTreeSet;

use super::plan::SourcePlan;
use crate::{
    model::{Object, Result},
    pipeline::{
        fan_out::Affected,
        source::{
            SourceDb,
            captured::{self, Event},
        },
        values::{Key, Rows},
    },
};

/// The events that one service takes from a source in one poll.
pub struct EventBatch<'a> {
    pub service: &'a str,
    pub requests: Affected,
    /// How many events there were.
    pub events: usize,
    /// The objects that have an event which could be about any instance.
    pub missed: BTreeSet<String>,
}

impl<'a> EventBatch<'a> {
    /// Makes one request for each instance that the events are about.
    pub fn of(db: &dyn SourceDb, plan: &SourcePlan, service: &'a str, events: &[Event]) -> Result<Self> {
        let mut batch = Self { service, requests: Affected::default(), events: events.len(), missed: BTreeSet::new() };
        for object in &plan.objects {
            let own: Vec<_> = events.iter().filter(|event| captured::object_of(&event.object) == object.name).collect();
            if own.iter().any(|event| event.values.is_empty()) {
                batch.missed.insert(object.name.clone());
            }
            match batch.add(db, object, &own) {
                // Its tables have been migrated or closed to qlane, so the way up from a child cannot be followed.
                Err(refusal) if refusal.is_refusal() => {
                    own.iter().filter(|event| !event.is_child).for_each(|event| batch.add_root(object, event));
                    batch.missed.insert(object.name.clone());
                }
                added => added?,
            }
        }
        Ok(batch)
    }

    fn add_root(&mut self, object: &Object, event: &Event) {
        if let Some(key) = event.values.get(..object.layout.key.len()) {
            self.requests.add_instance(object, Key(key.to_vec()));
        }
    }

    fn add(&mut self, db: &dyn SourceDb, object: &Object, events: &[&Event]) -> Result<()> {
        if events.iter().all(|event| !event.is_child) {
            events.iter().for_each(|event| self.add_root(object, event));
            return Ok(());
        }
        let joins: Vec<_> =
            object.layout.joins().map(|(node, join)| (node, join, captured::label(&object.name, join))).collect();
        // The nodes that an event is about, each with the values that join it.
        let rows_of = |event: &Event| -> Vec<_> {
            let nodes = joins
                .iter()
                .filter(|(_, join, label)| event.is_child && join.table == event.table && *label == event.object);
            nodes
                .filter_map(|(node, join, _)| Some((*node, event.values.get(..join.columns.len())?.to_vec())))
                .collect()
        };
        let mut holders = db.holders(&object.layout)?;
        let mut by_node = vec![Rows::new(); joins.len() + 1];
        for (node, values) in events.iter().flat_map(|event| rows_of(event)) {
            by_node[node].push(values);
        }
        by_node.iter().enumerate().try_for_each(|(node, rows)| holders.prepare(node, rows))?;
        for event in events {
            if !event.is_child {
                self.add_root(object, event);
            }
            for (node, values) in rows_of(event) {
                self.requests.add_row(&*holders, object, node, values)?;
            }
        }
        Ok(())
    }
}

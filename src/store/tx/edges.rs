//! Which messages wait for which. A message's edges are added and removed with it.

use super::Tx;
use crate::{
    model::{Edge, Message, Prerequisite, Result},
    store::backend::{EdgeChange, EdgePage},
};

const PAGE: usize = 2000;

impl Tx<'_> {
    /// Those of the prerequisites that an unfinished message waits for, or has waited for. They are given and
    /// returned in rising order.
    pub fn awaited(&self, prerequisites: &[Prerequisite]) -> Result<Vec<Prerequisite>> {
        if prerequisites.is_empty() { Ok(Vec::new()) } else { self.buffer.records_but_slots()?.awaited(prerequisites) }
    }

    pub fn edges(&self, page: EdgePage) -> Result<Vec<Edge>> {
        self.buffer.records_but_slots()?.edges(page)
    }

    /// Visits the edges from these prerequisites, which are in rising order, to unfinished dependents, a page at a time.
    pub fn each_open_edge(&self, from: &[Prerequisite], mut visit: impl FnMut(Vec<Edge>) -> Result<()>) -> Result<()> {
        let mut page = EdgePage { from, open: true, after: None, limit: PAGE };
        while !page.from.is_empty() {
            let edges = self.edges(page)?;
            let last_of_full_page = edges.get(PAGE - 1).copied();
            visit(edges)?;
            let Some(last) = last_of_full_page else { break };
            page.from = &from[from.partition_point(|prerequisite| *prerequisite < last.prerequisite)..];
            page.after = Some(last);
        }
        Ok(())
    }

    /// Call this when a message has finished, so that its prerequisites need no longer be kept.
    pub fn close_edges(&self, dependent: &Message) -> Result<()> {
        self.buffer.change_edges(dependent, EdgeChange::Close)
    }

    /// Puts back the edges of an unfinished message, if any were lost.
    pub fn restore_edges(&self, dependent: &Message) -> Result<()> {
        self.buffer.change_edges(dependent, EdgeChange::Open)
    }
}

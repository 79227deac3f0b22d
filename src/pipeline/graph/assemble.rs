//! Puts an instance together from its rows, one node after another.

use std::{collections::HashMap, sync::Arc};

use crate::{
    model::{Error, Layout, Result, text},
    pipeline::values::{Cell, Heading, Key, Rows, Snapshot},
};

/// Where an instance's rows come from. A row has its heading's columns, and then any that only joins need.
pub trait RowSource {
    /// What a row of the node above `node` joins it by.
    fn join_values(&self, node: usize, above: &[Cell]) -> Vec<Cell>;

    /// Visits the rows of `node` that these values join, in their lasting order.
    fn each_row(&self, node: usize, values: &[Cell], visit: &mut dyn FnMut(Vec<Cell>) -> Result<()>) -> Result<()>;
}

/// About what a row adds to a message.
pub fn size_of(row: &[Cell]) -> usize {
    let length = |cell: &Cell| match cell {
        Cell::Text(text) => text.len(),
        Cell::Blob(bytes) => bytes.len() / 3 * 4,
        _ => 8,
    };
    row.iter().map(length).sum()
}

pub fn too_large() -> Error {
    Error::usage("the instance is over the limit of 16 MiB")
        .hint("keep it out with the object's --filter, or use fewer children")
}

fn check_size(size: usize) -> Result<()> {
    if size > text::MAX_PAYLOAD { Err(too_large()) } else { Ok(()) }
}

/// The instance of this root row. One that is too large is refused.
pub fn assemble(
    source: &impl RowSource,
    layout: &Layout,
    headings: &Arc<[Heading]>,
    root: Vec<Cell>,
) -> Result<Snapshot> {
    let mut size = size_of(&root);
    check_size(size)?;
    let mut rows = vec![vec![root]];
    let mut spans = vec![Vec::new()];
    for (node, join) in layout.joins() {
        let above = &rows[join.under];
        let mut found = Rows::new();
        let mut own_spans = Vec::new();
        let mut known = HashMap::new();
        for row in above {
            let values = Key(source.join_values(node, row));
            let text = if above.len() > 1 { values.text() } else { String::new() };
            if let Some(span) = known.get(&text) {
                own_spans.push(*span);
                continue;
            }
            let start = found.len();
            source.each_row(node, &values.0, &mut |row| {
                size += size_of(&row);
                found.push(row);
                check_size(size)
            })?;
            own_spans.push((start, found.len()));
            if above.len() > 1 {
                known.insert(text, (start, found.len()));
            }
        }
        rows.push(found);
        spans.push(own_spans);
    }
    for (rows, heading) in rows.iter_mut().zip(headings.iter()) {
        rows.iter_mut().for_each(|row| row.truncate(heading.columns.len()));
    }
    if layout.children.iter().all(|join| join.under == 0) {
        spans.clear();
    } else {
        check_size(published_size(layout, &rows, &spans))?;
    }
    Ok(Snapshot { headings: Arc::clone(headings), rows, spans })
}

/// The size of an instance once each shared row is written out wherever it is held.
fn published_size(layout: &Layout, rows: &[Rows], spans: &[Vec<(usize, usize)>]) -> usize {
    let mut sizes: Vec<Vec<usize>> = rows.iter().map(|rows| rows.iter().map(|row| size_of(row)).collect()).collect();
    for (index, join) in layout.children.iter().enumerate().rev() {
        let node = index + 1;
        for (above, (start, end)) in spans[node].iter().enumerate() {
            let held =
                sizes[node][*start..*end].iter().fold(sizes[join.under][above], |sum, size| sum.saturating_add(*size));
            sizes[join.under][above] = held;
        }
    }
    sizes[0][0]
}

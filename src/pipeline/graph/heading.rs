//! Which of a table's columns an instance has, and under what name.

use crate::{model::Layout, pipeline::values::Heading};

/// The heading of one node. `table` has all of its table's columns, with the formats that their types call for.
pub fn heading(layout: &Layout, node: usize, table: &Heading) -> Heading {
    let shape = layout.shape_of(node);
    let mut heading = table.clone();
    heading.formats.extend(shape.formats.clone());
    heading.columns.retain(|(name, _)| !shape.excluded.iter().any(|own| own.eq_ignore_ascii_case(name)));
    if shape.excluded.iter().any(|name| table.position(name).is_none()) {
        heading.columns.retain(|(name, _)| shape.kept.contains(name));
    }
    match layout.join(node) {
        Some(join) => {
            heading.table = join.alias.clone().unwrap_or(heading.table);
            heading.under = join.under;
            heading.is_lookup = join.is_lookup;
        }
        None => heading.renamed_from.clone_from(&layout.renamed_from),
    }
    heading
}

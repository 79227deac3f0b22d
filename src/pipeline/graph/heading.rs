//! Which of a table's columns an instance has, and under what name.

use crate::{model::Layout, pipeline::values::Heading};

/// The heading of one node. `table` has all of its table's columns, with the formats that their types call for.
pub fn heading(layout: &Layout, node: usize, table: &Heading) -> Heading {
    let shape = layout.shape_of(node);
    let mut heading = table.clone();
    // While a column that is not published is missing, any new one may be that one under another name.
    let takes_new = !shape.is_fixed && shape.unpublished().all(|name| table.position(name).is_some());
    let listed: Vec<_> = shape.kept.iter().filter_map(|name| Some(&table.columns[table.position(name)?].0)).collect();
    let is_wanted = |name: &String| (takes_new || listed.contains(&name)) && !shape.withheld.contains(name);
    let is_excluded = |name: &String| shape.excluded.iter().any(|own| own.eq_ignore_ascii_case(name));
    // The formats are part of an instance's hash, which a column that nobody has named must not change.
    heading.formats.retain(|name, _| is_wanted(name) || is_excluded(name));
    heading.formats.extend(shape.formats.clone());
    heading.columns.retain(|(name, _)| is_wanted(name) && !is_excluded(name));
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

/// The published columns that are not in these headings, since their tables no longer have them.
pub fn lost_columns(layout: &Layout, headings: &[Heading]) -> Vec<String> {
    let lost = headings.iter().enumerate().flat_map(|(node, heading)| {
        let missing = layout.shape_of(node).kept.iter().filter(|name| heading.position(name).is_none());
        missing.map(move |name| layout.column_path(node, name))
    });
    lost.collect()
}

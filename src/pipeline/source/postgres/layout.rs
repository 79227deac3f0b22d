//! An object's layout, checked for what PostgreSQL can find quickly.

use super::{db::SourceServer, matching::Matcher};
use crate::{
    model::{Layout, Object, Result},
    pipeline::{graph, source::sql::quoted},
};

pub fn resolve(db: &SourceServer, object: &Object, old: Option<&Layout>) -> Result<(Layout, Vec<String>)> {
    let layout = graph::resolve(db, object, old)?;
    let mut warnings = Vec::new();
    let catalog = db.catalog(&Vec::from_iter(layout.tables()))?;
    let root = catalog.table(&layout.root)?;
    let mut matchers = vec![Matcher::new(root, &layout.key, root, &layout.key)?];
    for (_, join) in layout.joins() {
        let (table, above) = (catalog.table(&join.table)?, catalog.table(layout.table_of(join.under))?);
        matchers.push(Matcher::new(table, &join.columns, above, &join.parent)?);
        matchers.push(Matcher::new(above, &join.parent, table, &join.columns)?);
    }
    for warning in matchers.into_iter().filter_map(|matcher| matcher.warning) {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    Ok((layout, warnings))
}

/// A key with a null in it counts too, since no query finds it.
pub fn has_duplicate_keys(db: &SourceServer, layout: &Layout) -> Result<bool> {
    let table = db.catalog(&[&layout.root])?.table(&layout.root)?.name.sql();
    let key = quoted(&layout.key).join(", ");
    let sql = format!("SELECT 1 FROM {table} GROUP BY {key} HAVING count(*) > 1 OR num_nulls({key}) > 0 LIMIT 1");
    Ok(!db.snapshot(|| db.json::<i64>(&sql))?.is_empty())
}

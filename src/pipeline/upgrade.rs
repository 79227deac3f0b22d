//! Completes the objects of an earlier release, which had no list of their columns. A migration of the store cannot,
//! since only the sources know them.

use super::{
    definitions, graph,
    source::{self, COMMAND_BUSY_TIMEOUT, SourceDb},
};
use crate::{
    model::{Error, Object, Result},
    store::{Scope, Store},
};

/// Fixes each such object's columns as those that it publishes now. One whose source cannot be read is left for a
/// worker to try again.
pub fn fix_columns(store: &Store) -> Result<()> {
    for old in store.read(|tx| tx.list::<Object>())?.into_iter().filter(|object| object.columns.is_empty()) {
        let source = store.read(|tx| definitions::source_here(tx, &old.source));
        let fixed = source.and_then(|source| with_columns(&*source::open(&source, COMMAND_BUSY_TIMEOUT)?, &old));
        let Ok(fixed) = fixed else { continue };
        store.write(
            Scope::All,
            |tx| if tx.find(&old.name)?.as_ref() == Some(&old) { tx.save(&fixed) } else { Ok(()) },
        )?;
    }
    Ok(())
}

fn with_columns(db: &dyn SourceDb, old: &Object) -> Result<Object> {
    let mut layout = old.layout.clone();
    for (node, published) in db.reader(&old.layout)?.headings().iter().enumerate() {
        let table = db.relation(layout.table_of(node))?.heading;
        let shape = layout.shape_mut(node);
        let present = table.names().map(str::to_owned).filter(|name| !shape.excluded.contains(name));
        (shape.kept, shape.withheld) = present.partition(|name| published.position(name).is_some());
        shape.is_fixed = true;
    }
    layout.flaw = graph::check_joins(db, &layout).err().filter(Error::is_refusal).map(|flaw| flaw.to_string());
    Ok(Object { columns: layout.published_columns(), layout, ..old.clone() })
}

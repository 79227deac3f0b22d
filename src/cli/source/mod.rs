mod activate;
mod add;
mod deactivate;
mod delete;
mod list;
mod resync;
mod set;
mod show;

use crate::{
    catalog,
    cli::{pipeline::define, prelude::*},
    engine::services,
    model::{Source, SourceState, choice::choice},
    pipeline::definitions,
    store::Tx,
};

noun!(examples!("qlane source add shop /srv/shop/shop.db", "qlane source resync shop"));

verbs! {
    /// Add a source. Nothing is written to it until it has an object
    Add(add),
    /// List sources
    List(list),
    /// Show one source, with its events
    Show(show),
    /// Point a source at another file
    Set(set),
    /// Delete a source that has no objects
    Delete(delete),
    /// Capture a table's changes again
    Activate(activate),
    /// Stop capturing a table's changes
    Deactivate(deactivate),
    /// Repair the triggers, and publish what was missed
    Resync(resync),
}

choice!(SourceStatus { Ok = "ok", Error = "error" });

#[derive(Default, Serialize)]
struct TableRow {
    table: String,
    active: bool,
    /// Null while it is not active.
    service: Option<String>,
}

#[derive(Default, Serialize)]
struct SourceRow {
    name: String,
    status: SourceStatus,
    path: String,
    objects: Vec<String>,
    pending: i64,
    error: Option<String>,
    events: Vec<TableRow>,
}

impl Row for SourceRow {
    const COLUMNS: &[&str] = &["name", "status", "pending", "path", "objects?", "error?"];
}

impl SourceRow {
    fn read(tx: &Tx, name: &str) -> Result<Self> {
        let source = tx.get::<Source>(name)?;
        let state = tx.find::<SourceState>(name)?.unwrap_or_default();
        let table_row = |table: String| {
            let active = source.is_active(&table);
            let service = if active { Some(services::for_event(tx, name, &table)?) } else { None };
            Ok(TableRow { table, active, service })
        };
        Ok(Self {
            events: definitions::tables_of(tx, name)?.into_iter().map(table_row).collect::<Result<_>>()?,
            objects: definitions::objects_of(tx, name)?.into_iter().map(|object| object.name).collect(),
            status: if state.fault.is_some() { SourceStatus::Error } else { SourceStatus::Ok },
            pending: state.backlog.values().map(|backlog| backlog.events).sum(),
            error: state.fault.map(|fault| fault.error),
            name: source.name,
            path: source.path,
        })
    }
}

// What `activate` and `deactivate` have in common.
#[derive(clap::Args)]
struct TableArgs {
    source: String,
    /// A table that one of its objects holds
    table: String,
}

impl TableArgs {
    fn switch(&self, cx: &mut Context, active: bool) -> Result<()> {
        let Self { source, table } = self;
        let store = cx.open()?;
        let changed = define(cx, &store, false, |tx| {
            catalog::source::switch_table(tx, &definitions::table_named(tx, source, table)?, active)
        })?;
        let message = match (changed, active) {
            (true, true) => {
                format!("Capturing {table} again. `qlane source resync {source}` publishes what changed meanwhile.")
            }
            (true, false) => format!("No longer capturing {table}."),
            (false, _) => format!("The event {table} was {} already.", if active { "active" } else { "inactive" }),
        };
        cx.out.changed(&store.read(|tx| SourceRow::read(tx, source))?, message)
    }
}

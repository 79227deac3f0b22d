mod activate;
mod add;
mod attach;
mod deactivate;
mod delete;
mod detach;
mod list;
mod resync;
mod set;
mod show;
mod verify;

use std::ffi::OsString;

use crate::{
    catalog,
    cli::{paths, pipeline::define, prelude::*},
    engine::services,
    model::{CaptureMode, Host, Source, SourceState, YesNo, choice::choice},
    pipeline::definitions,
    store::Tx,
};

noun!(examples!("qlane source add shop /srv/shop/shop.db", "qlane source show shop"));

verbs! {
    /// Add a source. Nothing is written to it until it has an object
    Add(add),
    /// List sources
    List(list),
    /// Show one source, with its events
    Show(show),
    /// Change how a source is captured, or where it is
    Set(set),
    /// Delete a source that has no objects
    Delete(delete),
    /// Capture a table's changes again
    Activate(activate),
    /// Stop capturing a table's changes
    Deactivate(deactivate),
    /// Repair the triggers, and publish what was missed
    Resync(resync),
    /// List the instances whose changes have been missed
    Verify(verify),
    /// Remove all that qlane put in a source, before a deployment
    Detach(detach),
    /// Capture a detached source again, or take one over from another store
    Attach(attach),
}

choice!(SourceStatus { Ok = "ok", Error = "error", Detached = "detached" });

impl SourceStatus {
    fn of(source: &Source, state: &SourceState) -> Self {
        if source.detached {
            Self::Detached
        } else if state.fault.is_some() {
            Self::Error
        } else {
            Self::Ok
        }
    }
}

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
    capture: CaptureMode,
    auto_resync: bool,
    warning: Option<String>,
    host: String,
    password_file: Option<String>,
}

impl Row for SourceRow {
    const COLUMNS: &[&str] = &["name", "status", "pending", "path", "objects?", "error?", "warning?"];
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
            status: SourceStatus::of(&source, &state),
            capture: source.capture,
            auto_resync: source.auto_resync,
            warning: state.warning(),
            pending: state.pending(),
            error: state.fault.map(|fault| fault.error),
            host: source.host.unwrap_or(Host::Any).to_string(),
            name: source.name,
            path: source.path,
            password_file: source.password_file,
        })
    }
}

// What `add` and `set` have in common.
#[derive(clap::Args)]
struct Flags {
    /// A file that holds the PostgreSQL role's password, read at each connection ('' for none)
    #[arg(long, value_name = "FILE")]
    password_file: Option<OsString>,
    /// How to find changes: scan, which only reads, or triggers [default: scan for SQLite, triggers for PostgreSQL]
    #[arg(long, value_name = "HOW")]
    capture: Option<CaptureMode>,
    /// Have workers bring subscribers up to date after a migration, a restore or a changed definition [default: yes]
    #[arg(long, value_name = "YES|NO")]
    auto_resync: Option<YesNo>,
    /// With a PostgreSQL store, whose workers read it (default: this host for a file, else any)
    #[arg(long, value_name = "NAME|any")]
    host: Option<Host>,
}

impl Flags {
    fn applied_to(&self, source: Source) -> Result<Source> {
        let password_file = match &self.password_file {
            None => source.password_file,
            Some(none) if none.is_empty() => None,
            Some(file) => Some(paths::absolute(file)?),
        };
        Ok(Source {
            password_file,
            capture: self.capture.unwrap_or(source.capture),
            auto_resync: self.auto_resync.map_or(source.auto_resync, |answer| answer == YesNo::Yes),
            host: self.host.clone().or(source.host),
            ..source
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
            (true, true) if store.read(|tx| tx.get::<Source>(source))?.capture == CaptureMode::Scan => {
                format!("Capturing {table} again. The next scan publishes what changed meanwhile.")
            }
            (true, true) => {
                format!("Capturing {table} again. `qlane source resync {source}` publishes what changed meanwhile.")
            }
            (true, false) => format!("No longer capturing {table}."),
            (false, _) => format!("The event {table} was {} already.", if active { "active" } else { "inactive" }),
        };
        cx.out.changed(&store.read(|tx| SourceRow::read(tx, source))?, message)
    }
}

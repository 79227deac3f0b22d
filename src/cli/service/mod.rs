mod add;
mod delete;
mod list;
mod register;
mod set;
mod show;
mod start;
mod stop;
mod unregister;
mod unwatch;
mod watch;

use crate::{
    catalog::service,
    cli::prelude::*,
    engine::services,
    model::{Object, Seconds, Service, ServiceKind, Source, SourceTable, Subject, Subscriber, Watch, choice::choice},
    notice::alerts,
    output::rows::WatchRow,
    pipeline::definitions,
    store::Tx,
};

noun!(examples!(
    "qlane service add orders --kind publisher --object order --agents 4",
    "qlane service watch default-event --email ops@example.com",
    "qlane service list",
));

verbs! {
    /// Add a service. What is registered with none has a default one
    Add(add),
    /// List services with their pending and error counts
    List(list),
    /// Show one service
    Show(show),
    /// Change a service
    Set(set),
    /// Delete a service. What it served goes back to the default one
    Delete(delete),
    /// Let a service's work wait
    Stop(stop),
    /// Let a stopped service work again
    Start(start),
    /// Give an event to an event service
    Register(register),
    /// Take an event away from an event service
    Unregister(unregister),
    /// Send notices of a service's failures somewhere
    Watch(watch),
    /// Remove a service's watches
    Unwatch(unwatch),
}

choice!(ServiceStatus { Ok = "ok", Stopped = "stopped", Error = "error" });

#[derive(Default, Serialize)]
struct ServiceRow {
    name: String,
    kind: ServiceKind,
    status: ServiceStatus,
    pending: i64,
    errors: i64,
    oldest_pending_seconds: Seconds,
    poll_seconds: Seconds,
    /// Null for a sender whose subscribers share the workers' threads.
    agents: Option<u32>,
    /// Its events as `SOURCE.TABLE`, its objects or its subscribers.
    registered: Vec<String>,
    sources: Vec<String>,
    events: Option<u32>,
    auto_register: Option<bool>,
    max_retries: Option<u32>,
    queues: Vec<String>,
    watches: Vec<WatchRow>,
}

impl Row for ServiceRow {
    const COLUMNS: &[&str] = &["name", "kind", "status", "pending", "errors", "agents?", "registered?"];
}

impl ServiceRow {
    fn read(tx: &Tx, name: &str) -> Result<Self> {
        let service = services::get(tx, name)?;
        let load = alerts::service_load(tx, name, &alerts::busy_queues(tx)?)?;
        let Service { kind, ref settings, .. } = service;
        let watches =
            tx.list::<Watch>()?.into_iter().filter(|watch| watch.subject == Subject::Service(name.to_owned()));
        Ok(Self {
            name: name.to_owned(),
            kind,
            status: match load.errors {
                _ if services::is_stopped(tx, &service)? => ServiceStatus::Stopped,
                0 => ServiceStatus::Ok,
                _ => ServiceStatus::Error,
            },
            pending: load.pending,
            errors: load.errors,
            oldest_pending_seconds: Seconds(load.oldest),
            poll_seconds: Seconds(service.poll()),
            agents: settings.agents.or((kind != ServiceKind::Sender).then_some(1)),
            registered: served(tx, kind)?.into_iter().filter(|(_, by)| by == name).map(|(what, _)| what).collect(),
            sources: settings.source.clone(),
            events: (kind == ServiceKind::Event).then(|| service.events()),
            auto_register: (kind == ServiceKind::Event).then(|| service.auto_registers()),
            max_retries: (kind == ServiceKind::Publisher).then(|| settings.max_retries.unwrap_or(0)),
            queues: services::queues_of(tx, &service)?.iter().map(|queue| queue.name.clone()).collect(),
            watches: watches.map(|watch| (&watch).into()).collect(),
        })
    }
}

/// Everything that services of one kind serve, each with its service.
fn served(tx: &Tx, kind: ServiceKind) -> Result<Vec<(String, String)>> {
    match kind {
        ServiceKind::Event => {
            let mut events = Vec::new();
            for source in tx.list::<Source>()? {
                for table in definitions::tables_of(tx, &source.name)?.iter().filter(|table| source.is_active(table)) {
                    events.push((format!("{}.{table}", source.name), services::for_event(tx, &source.name, table)?));
                }
            }
            Ok(events)
        }
        ServiceKind::Publisher => tx
            .list::<Object>()?
            .into_iter()
            .map(|one| services::for_object(tx, &one.name).map(|by| (one.name, by)))
            .collect(),
        ServiceKind::Sender => tx
            .list::<Subscriber>()?
            .into_iter()
            .map(|one| services::for_subscriber(tx, &one.name).map(|Service { name, .. }| (one.name, name)))
            .collect(),
    }
}

/// What `stop` and `start` have in common.
fn switch(cx: &mut Context, name: &str, stopped: bool) -> Result<()> {
    let (changed, row) =
        cx.open()?.write(Scope::All, |tx| Ok((services::switch(tx, name, stopped)?, ServiceRow::read(tx, name)?)))?;
    let done = if stopped { "stopped" } else { "started" };
    cx.out.changed(
        &row,
        if changed { format!("Service {name} {done}.") } else { format!("Service {name} was {done} already.") },
    )
}

// What `register` and `unregister` have in common.
#[derive(clap::Args)]
struct Registration {
    /// An event service
    name: String,
    source: String,
    /// A table that one of the source's objects holds
    table: String,
}

impl Registration {
    fn set(&self, cx: &mut Context, registered: bool) -> Result<()> {
        let name = &self.name;
        let (SourceTable { source, table }, changed, row) = cx.open()?.write(Scope::All, |tx| {
            let table = definitions::table_named(tx, &self.source, &self.table)?;
            let changed = service::register(tx, name, &table, registered)?;
            Ok((table, changed, ServiceRow::read(tx, name)?))
        })?;
        let how = match (changed, registered) {
            (true, true) => "is now",
            (true, false) => "is no longer",
            (false, true) => "was already",
            (false, false) => "was already not",
        };
        cx.out.changed(&row, format!("The event {source}.{table} {how} registered with service {name}."))
    }
}

//! The definitions that polling follows, as of one generation.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    engine::services,
    model::{
        Object, Queue, Result, Service, ServiceKind, Source, SourceState, StoreIdentity, Taken, UnsettledFile, Worker,
    },
    pipeline::{definitions, source::captured::CapturedTable},
    store::{Store, Tx},
};

#[derive(Default)]
pub struct Plan {
    pub generation: i64,
    /// The event services that this worker serves and that are switched on.
    pub services: Vec<(Service, Arc<Queue>)>,
    pub sources: Vec<SourcePlan>,
    pub unsettled: Vec<UnsettledFile>,
}

/// A source that has objects, and the services that its events go to.
pub struct SourcePlan {
    pub generation: i64,
    /// The store that the source's triggers must name.
    pub identity: StoreIdentity,
    pub source: Source,
    pub objects: Vec<Object>,
    pub tables: Vec<CapturedTable>,
    /// Whether one of its event services is switched on for this worker.
    pub is_taken: bool,
    /// The service of each table. There is always one.
    pub routes: BTreeMap<String, String>,
}

impl SourcePlan {
    pub fn state(&self, tx: &Tx) -> Result<SourceState> {
        Ok(tx.find(&self.source.name)?.unwrap_or_else(|| SourceState::new(&self.source.name)))
    }

    pub fn object_names(&self) -> impl Iterator<Item = String> {
        self.objects.iter().map(|object| object.name.clone())
    }

    pub fn service_for(&self, table: &str) -> &str {
        self.routes.get(table).map_or_else(|| self.service_for_strays(), String::as_str)
    }

    /// An event of a table that is no longer captured goes to any service, to be cleared away.
    pub fn service_for_strays(&self) -> &str {
        self.routes.values().next().map_or("", String::as_str)
    }

    /// The number up to which a service has taken the events of all its tables.
    pub fn cursor(&self, service: &str, taken: &Taken) -> i64 {
        let tables = self.routes.iter().filter(|(_, own)| *own == service);
        tables.map(|(table, _)| taken.get(table).copied().unwrap_or(0)).min().unwrap_or(0)
    }

    pub fn services(&self) -> BTreeSet<&String> {
        self.routes.values().collect()
    }
}

impl Plan {
    /// The plan of one worker. Without a worker, it has every source and no services to take events for.
    pub fn read(store: &Store, worker: Option<&Worker>) -> Result<Self> {
        let identity = store.identity()?;
        store.read(|tx| Self::read_in(tx, &identity, worker))
    }

    fn read_in(tx: &Tx, identity: &StoreIdentity, worker: Option<&Worker>) -> Result<Self> {
        let mut plan = Self { generation: tx.generation(), unsettled: tx.list()?, ..Self::default() };
        let mut selected = Vec::new();
        for service in services::all(tx)?.into_iter().filter(|service| service.kind == ServiceKind::Event) {
            let queue = tx.find_queue(&Service::queue_name(&service.name))?;
            if let Some(queue) = queue.filter(|queue| worker.is_some_and(|worker| worker.selects(queue))) {
                selected.push(service.name.clone());
                if queue.is_open(tx.is_shut_down()) {
                    plan.services.push((service, queue));
                }
            }
        }
        for source in tx.list::<Source>()? {
            if source.detached || definitions::check_is_here(tx, &source).is_err() {
                continue;
            }
            let objects = definitions::objects_of(tx, &source.name)?;
            let route = |table: String| Ok((table.clone(), services::for_event(tx, &source.name, &table)?));
            let routes: BTreeMap<_, _> =
                definitions::tables_of(tx, &source.name)?.into_iter().map(route).collect::<Result<_>>()?;
            if routes.values().any(|service| worker.is_none() || selected.contains(service)) {
                plan.sources.push(SourcePlan {
                    generation: plan.generation,
                    identity: identity.clone(),
                    is_taken: plan.services.iter().any(|(service, _)| routes.values().any(|own| *own == service.name)),
                    tables: CapturedTable::all(&source, &objects),
                    source,
                    objects,
                    routes,
                });
            }
        }
        Ok(plan)
    }
}

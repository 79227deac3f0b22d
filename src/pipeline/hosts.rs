//! Keeps the reading of a source on the host that has its file.

use std::collections::BTreeMap;

use super::definitions;
use crate::{
    engine::{queues, services},
    intake::hosts,
    model::{Error, Host, Result, Service, ServiceKind, Settings, Source, SourceKind},
    store::Tx,
};

/// Binds the queue of each event service to the host of the sources that it reads.
pub fn bind_event_services(tx: &Tx) -> Result<()> {
    if hosts::here(tx).is_none() {
        return Ok(());
    }
    // For each service, one of its sources and the host of that.
    let mut bound: BTreeMap<String, (String, String)> = BTreeMap::new();
    for Source { name, host, .. } in tx.list()? {
        let Some(binding) = host else { continue };
        let Some(host) = binding.name() else { continue };
        for table in definitions::tables_of(tx, &name)? {
            let service = services::for_event(tx, &name, &table)?;
            let (first, first_host) = bound.entry(service.clone()).or_insert((name.clone(), host.to_owned()));
            if binding.other_than(first_host).is_some() {
                return Err(Error::conflict(format!(
                    "service '{service}' cannot read both source '{first}' on {first_host} and source '{name}' on {host}"
                ))
                .hint("give one a service of its own: `qlane service add NAME --kind event --source SOURCE`"));
            }
        }
    }
    for service in services::all(tx)?.iter().filter(|service| service.kind == ServiceKind::Event) {
        let Some(queue) = tx.find_queue(&Service::queue_name(&service.name))? else { continue };
        let host = bound.remove(&service.name).map(|(_, host)| Host::Named(host));
        queues::reconfigure(tx, &queue, Settings { host, ..queue.settings.clone() })?;
    }
    Ok(())
}

/// Binds whatever a restore has brought that uses a host's files, and has no host yet.
pub fn bind_restored(tx: &Tx) -> Result<()> {
    for queue in tx.queues()? {
        queues::reconfigure(tx, &queue, queue.settings.clone())?;
    }
    for source in
        tx.list::<Source>()?.into_iter().filter(|source| source.host.is_none() && source.kind() == SourceKind::File)
    {
        tx.save(&Source { host: hosts::this_one(tx), ..source })?;
    }
    bind_event_services(tx)
}

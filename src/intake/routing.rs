//! Chooses the queue of a message: `-q`, else its integration group, else the queue that lists its
//! type, else the best mapping, else the default.

use crate::{
    model::{
        DEFAULT_GROUP, DEFAULT_QUEUE, Document, Error, Group, Handler, JOBS_QUEUE, Mapping, Options, Priority, Result,
        Route, TypeRoute, WORK_UNITS_QUEUE, text,
    },
    store::Tx,
};

#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub queue: String,
    /// The rule that chose it, unless the producer named the queue or nothing applied.
    pub reason: Option<String>,
    pub priority: Option<Priority>,
    pub mapping: Option<Mapping>,
    pub group: Option<Group>,
    /// The place of the message's type in an ordered group's list.
    pub sequence: usize,
}

pub fn choose(tx: &Tx, options: &Options) -> Result<Choice> {
    let to = |queue: &str| Choice { queue: queue.to_owned(), ..Choice::default() };
    if let Some(queue) = &options.queue {
        return Ok(to(queue));
    }
    let integration = options.route.integration.as_deref();
    if let Some(integration) = integration {
        text::check_name("integration", integration)?;
    }
    let listed = match &options.kind {
        Some(kind) => tx.find::<TypeRoute>(&TypeRoute::name_of(integration, kind))?,
        None => None,
    };
    if let Some(integration) = integration {
        let group = group(tx, integration, listed.as_ref().map_or(DEFAULT_GROUP, |listed| &listed.target))?;
        return Ok(Choice {
            reason: Some(format!("group {}", group.name())),
            sequence: match listed {
                Some(listed) if group.is_ordered() => listed.sequence,
                _ => 0,
            },
            queue: group.queue_name(),
            group: Some(group),
            ..Choice::default()
        });
    }
    if let Some(listed) = listed {
        return Ok(Choice { reason: Some(format!("type {}", listed.kind)), ..to(&listed.target) });
    }
    if let Some(mapping) = matching(tx, &options.route).next().transpose()? {
        let reason = Some(format!("mapping {} (try {})", mapping.id, mapping.try_number().unwrap_or_default()));
        return Ok(Choice { reason, priority: mapping.priority, mapping: Some(mapping.clone()), ..to(&mapping.queue) });
    }
    let units_run_commands =
        || Ok::<_, Error>(tx.find_queue(WORK_UNITS_QUEUE)?.is_some_and(|queue| queue.handler() == Handler::Commands));
    Ok(to(match (&options.route.process, &options.command) {
        (Some(_), None) => WORK_UNITS_QUEUE,
        (Some(_), Some(_)) if units_run_commands()? => WORK_UNITS_QUEUE,
        (_, Some(_)) => options.default_queue.as_deref().unwrap_or(JOBS_QUEUE),
        (None, None) => DEFAULT_QUEUE,
    }))
}

/// The mappings that match, best first.
pub fn matching(tx: &Tx, route: &Route) -> impl Iterator<Item = Result<Mapping>> {
    Mapping::candidates(route).filter_map(|name| tx.find(&name).transpose())
}

/// A stored group, or the default one that every integration has without adding it.
fn group(tx: &Tx, integration: &str, name: &str) -> Result<Group> {
    let blank = Group::new(integration, name);
    Ok(tx.find(&blank.name())?.unwrap_or(blank))
}

/// Makes `target` the one queue, or the one group of `integration`, for the types `new`.
pub fn set_types(tx: &Tx, integration: Option<&str>, target: &str, old: &[String], new: &[String]) -> Result<()> {
    old.iter().try_for_each(|kind| tx.remove::<TypeRoute>(&TypeRoute::name_of(integration, kind)))?;
    for (sequence, kind) in new.iter().enumerate() {
        let integration = integration.map(str::to_owned);
        let route = TypeRoute { integration, kind: kind.clone(), target: target.to_owned(), sequence };
        let noun = if route.integration.is_some() { "group" } else { "queue" };
        match tx.find::<TypeRoute>(&route.name())? {
            None => tx.save(&route)?,
            Some(TypeRoute { target, kind, .. }) if target == route.target => {
                return Err(Error::usage(format!("--types names '{kind}' twice")).hint("list each type once"));
            }
            Some(TypeRoute { target, kind, .. }) => {
                return Err(Error::conflict(format!("a type belongs to one {noun}, and '{kind}' is in '{target}'"))
                    .hint(format!("take it out first with `qlane {noun} set {target} --types ...`")));
            }
        }
    }
    Ok(())
}

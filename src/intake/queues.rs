//! Creates queues, including those that appear on first use.

use std::sync::Arc;

use super::{
    hosts,
    routing::{self, Choice},
};
use crate::{
    model::{
        Action, Authorship, BatchSize, CRON_QUEUE, DEFAULT_QUEUE, Document, Error, Handler, JOBS_QUEUE, NOTICES_QUEUE,
        OnError, Order, Owner, Queue, REJECTED_QUEUE, Result, Retry, Settings, Span, WORK_UNITS_QUEUE, YesNo, text,
    },
    store::Tx,
    sys::user,
};

pub const CRON_THREADS: u32 = 64;

/// The settings of a queue that exists without being added.
pub fn built_in(name: &str) -> Option<Settings> {
    let plain = Settings::default();
    match name {
        DEFAULT_QUEUE | WORK_UNITS_QUEUE | REJECTED_QUEUE => Some(plain),
        JOBS_QUEUE => Some(Settings { commands: Some(true), ..plain }),
        // No job waits for a thread, for its batch, or behind one that has failed.
        CRON_QUEUE => Some(Settings {
            commands: Some(true),
            max_threads: Some(CRON_THREADS),
            batch: Some(BatchSize::Fixed(1)),
            on_error: Some(OnError::Continue),
            keep: Some(Span::seconds(35 * 86_400)),
            ..plain
        }),
        NOTICES_QUEUE => Some(Settings {
            on_error: Some(OnError::Continue),
            retry: Some(Retry::Backoff),
            retry_max_interval: Some(Span::seconds(300)),
            retry_expiry: Some(Span::seconds(3 * 86_400)),
            time_limit: Some(Span::seconds(30)),
            ..plain
        }),
        _ => None,
    }
}

/// What a queue that is added with the `chosen` settings has besides them.
pub fn defaults(name: &str, chosen: &Settings) -> Settings {
    // A queue of data that has this name is not the one for schedules.
    if name == CRON_QUEUE && !matches!(chosen.handler(), Handler::Commands | Handler::None) {
        return Settings::default();
    }
    let mut settings = built_in(name).unwrap_or_default();
    // These would contradict an order or a pause.
    if name == CRON_QUEUE && (chosen.order() == Order::Strict || chosen.on_error() == OnError::Pause) {
        (settings.max_threads, settings.on_error) = (None, None);
    }
    settings
}

pub fn authorship(tx: &Tx) -> Authorship {
    Authorship { by: user::current().to_owned(), on: tx.now }
}

/// The settings that a queue starts with, given those that were chosen.
pub fn initial(tx: &Tx, name: &str, mut settings: Settings) -> Settings {
    if name == JOBS_QUEUE && tx.is_default_store() {
        settings.auto_start.get_or_insert(YesNo::Yes);
    }
    hosts::bind(tx, settings)
}

/// The name must be free.
pub fn create(tx: &Tx, name: &str, settings: Settings, owner: Option<Owner>) -> Result<Arc<Queue>> {
    if built_in(name).is_none() {
        text::check_name("queue", name)?;
    }
    routing::set_types(tx, None, name, &[], settings.types())?;
    tx.audit(Action::Add, "queue", name, None)?;
    let settings = initial(tx, name, settings);
    let created = authorship(tx);
    let modified = created.clone();
    tx.add_queue(Queue { name: name.to_owned(), settings, owner, revision: 1, created, modified, ..Queue::default() })
}

/// The named queue, created now if it is one that appears on first use.
pub fn ensure(tx: &Tx, name: &str) -> Result<Arc<Queue>> {
    match (tx.find_queue(name)?, built_in(name)) {
        (Some(queue), _) => Ok(queue),
        (None, Some(settings)) => create(tx, name, settings, None),
        (None, None) => tx.queue_named(name),
    }
}

pub(super) fn for_choice(tx: &Tx, choice: &Choice) -> Result<Arc<Queue>> {
    let Some(group) = &choice.group else { return ensure(tx, &choice.queue) };
    let owner = Some(Owner::Group(group.name()));
    match tx.find_queue(&choice.queue)? {
        None => create(tx, &choice.queue, group.queue_settings(), owner),
        Some(queue) if queue.owner == owner => Ok(queue),
        Some(queue) => Err(name_is_taken(&queue.name)),
    }
}

pub fn name_is_taken(name: &str) -> Error {
    Error::conflict(format!("it needs the queue name '{name}', which another queue has"))
        .hint(format!("choose another name, or run `qlane queue delete {name}`"))
}

//! The one way in. Whatever its origin, a message is checked, routed, given its key, compared
//! with earlier ones and appended here.
//!
//! A refusal is an error for which `is_refusal` holds. It leaves the transaction usable.

pub mod envelope;
pub mod package;
pub mod queues;
pub mod routing;
mod spool;

use std::{collections::HashMap, sync::Arc};

pub use spool::Spool;

use crate::{
    model::{
        Dedup, Error, Extra, Handler, Header, MessageId, Options, Priority, Queue, Result, fields,
        text::{self, check_field},
    },
    store::{Appender, NewMessage, Tx},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    pub id: MessageId,
    pub queue: Arc<Queue>,
    /// Nothing was added; the id is that of an earlier message.
    pub duplicate: bool,
}

/// Where messages with the same options go. Worked out once for a whole package.
#[derive(Clone, Debug)]
pub struct Target {
    pub queue: Arc<Queue>,
    /// Inside a package, lower sequences are stored first.
    pub sequence: usize,
    priority: Priority,
    extra: Option<Box<Extra>>,
}

/// Call [`Intake::finish`] before anything else in the transaction touches the same queues.
pub struct Intake<'a> {
    tx: &'a Tx<'a>,
    appender: Appender<'a>,
    queues: HashMap<String, Arc<Queue>>,
    package: Option<MessageId>,
    internal: bool,
}

impl<'a> Intake<'a> {
    pub fn new(tx: &'a Tx<'a>) -> Self {
        Self { tx, appender: Appender::new(tx), queues: HashMap::new(), package: None, internal: false }
    }

    /// For qlane's own messages, which reserved and inactive queues accept.
    pub fn internal(tx: &'a Tx<'a>) -> Self {
        Self { internal: true, ..Self::new(tx) }
    }

    /// For the rows of one file. The package is named after its first message.
    pub fn package(tx: &'a Tx<'a>) -> Self {
        Self { package: Some(tx.last_id() + 1), ..Self::new(tx) }
    }

    /// Adds a single message.
    pub fn add_one(mut self, options: &Options, payload: Vec<u8>) -> Result<Receipt> {
        let receipt = self.add(options, payload)?;
        self.finish().map(|()| receipt)
    }

    pub fn add(&mut self, options: &Options, payload: Vec<u8>) -> Result<Receipt> {
        let target = self.target(options)?;
        self.add_to(&target, options, payload, None)
    }

    pub fn target(&mut self, options: &Options) -> Result<Target> {
        check(options)?;
        let choice = routing::choose(self.tx, options)?;
        let queue = match self.queues.get(&choice.queue) {
            Some(queue) if choice.group.is_none() || queue.owner.is_some() => Arc::clone(queue),
            _ => {
                let queue = queues::for_choice(self.tx, &choice)?;
                self.queues.insert(choice.queue.clone(), Arc::clone(&queue));
                queue
            }
        };
        self.admit(&queue, options)?;
        let extra = Extra {
            route: options.route.clone(),
            routed_by: choice.reason,
            time_limit: options.time_limit,
            command: options.command.clone(),
            dedup_until: options.dedup.within.map(|within| self.tx.now + within),
        };
        Ok(Target {
            queue,
            sequence: choice.sequence,
            priority: options.priority.or(choice.priority).unwrap_or_default(),
            extra: (extra != Extra::default()).then(|| Box::new(extra)),
        })
    }

    pub fn add_to(
        &mut self,
        target: &Target,
        options: &Options,
        payload: Vec<u8>,
        row: Option<i64>,
    ) -> Result<Receipt> {
        let keys = keys_of(&target.queue, options, &payload);
        self.add_with_keys(target, options, payload, keys, row)
    }

    fn add_with_keys(
        &mut self,
        target: &Target,
        options: &Options,
        payload: Vec<u8>,
        keys: Result<Keys>,
        row: Option<i64>,
    ) -> Result<Receipt> {
        if payload.len() > text::MAX_PAYLOAD && !self.internal {
            return Err(text::payload_too_large());
        }
        let (queue, (key, dedup)) = (Arc::clone(&target.queue), keys?);
        if let Some(dedup) = &dedup
            && let Some(id) = self.earlier(&queue, dedup, &options.dedup)?
        {
            return Ok(Receipt { id, queue, duplicate: true });
        }
        let now = self.tx.now;
        let (kind, package, extra) = (options.kind.clone(), self.package, target.extra.clone());
        let header = Header { key, kind, enqueued_at: now, package, row, dedup, extra };
        let due = options.at.or(options.delay.map(|delay| now + delay));
        let id = self.appender.append(&queue, NewMessage { header, priority: target.priority, due, payload })?;
        Ok(Receipt { id, queue, duplicate: false })
    }

    /// Stores what could not be accepted as it is, so that it is not lost.
    pub fn keep_refused(&mut self, queue: &Queue, header: Header, payload: Vec<u8>) -> Result<MessageId> {
        let header = Header { enqueued_at: self.tx.now, ..header };
        let id = self.appender.append(queue, NewMessage { header, priority: Priority::Normal, due: None, payload })?;
        self.appender.flush().map(|()| id)
    }

    pub fn finish(mut self) -> Result<()> {
        self.appender.flush()
    }

    fn admit(&self, queue: &Queue, options: &Options) -> Result<()> {
        let name = &queue.name;
        match (queue.handler() == Handler::Commands, options.command.is_some()) {
            (true, false) => Err(Error::conflict(format!("queue '{name}' runs commands, and takes no data"))
                .hint(format!("add a command with `qlane submit -q {name} -- PROGRAM`"))),
            (false, true) => Err(Error::conflict(format!("queue '{name}' takes data, and runs no commands"))
                .hint("submit to a queue made with `qlane queue add NAME --commands`")),
            _ if self.internal => Ok(()),
            _ if queues::is_internal(queue) => {
                Err(Error::usage(format!("queue '{name}' is reserved for qlane's own messages")).hint("name another"))
            }
            _ if !queue.settings.is_active() => Err(Error::conflict(format!("queue '{name}' is inactive"))
                .hint(format!("run `qlane queue set {name} --active yes`"))),
            _ => Ok(()),
        }
    }

    /// The message that makes a new one with this dedup key needless.
    fn earlier(&mut self, queue: &Queue, key: &str, rule: &Dedup) -> Result<Option<MessageId>> {
        self.appender.write_rows()?;
        // Dedup itself keeps an unstarted message among the newest: no other is added while it waits.
        let found = self.tx.deduplicated(queue.id, key, 8)?.into_iter().find(|message| {
            let unstarted = message.slot.band.is_pending() && message.slot.attempts == 0;
            unstarted || rule.within.is_some_and(|within| message.header.enqueued_at + within > self.tx.now)
        });
        match found {
            None if rule.running => self.tx.running_with_dedup(queue.id, key),
            found => Ok(found.map(|message| message.id())),
        }
    }
}

/// The checks that need no database, so that bad input is refused before any is read.
pub fn check(options: &Options) -> Result<()> {
    let named = [("key", &options.key), ("type", &options.kind), ("dedup key", &options.dedup.key)];
    for (what, value) in named {
        value.iter().try_for_each(|value| check_field(what, value))?;
    }
    if options.delay.is_some() && options.at.is_some() {
        return Err(Error::usage("a message has a delay or a time, not both").hint("keep one of them"));
    }
    if options.dedup.key.is_none() && options.dedup.by.is_empty() && options.dedup != Dedup::default() {
        return Err(Error::usage("--dedup-running and --dedup-for need a dedup key").hint("add --dedup or --dedup-by"));
    }
    options.route.check()
}

/// The key that was given, or else the one that the queue derives from the payload.
pub fn key_of(queue: &Queue, given: Option<&str>, payload: &[u8]) -> Result<Option<String>> {
    let paths = queue.settings.partition_by();
    if given.is_some() || paths.is_empty() {
        return Ok(given.map(str::to_owned));
    }
    let key = fields::key_from(payload, paths, "--partition-by").map_err(|error| match error.hint {
        None => error.hint("correct the payload, or give --key"),
        Some(_) => error,
    })?;
    check_field("key", &key).map(|()| Some(key))
}

/// A message's key and its dedup key.
pub type Keys = (Option<String>, Option<String>);

pub fn keys_of(queue: &Queue, options: &Options, payload: &[u8]) -> Result<Keys> {
    let dedup = match &options.dedup {
        Dedup { key: Some(key), .. } => Some(key.clone()),
        Dedup { by, .. } if !by.is_empty() => Some(fields::key_from(payload, by, "--dedup-by")?),
        _ => None,
    };
    dedup.iter().try_for_each(|dedup| check_field("dedup key", dedup))?;
    Ok((key_of(queue, options.key.as_deref(), payload)?, dedup))
}

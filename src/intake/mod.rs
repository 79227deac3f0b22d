//! The one way in. Whatever its origin, a message is checked, routed, given its key, compared
//! with earlier ones and appended here.
//!
//! A refusal is an error for which `is_refusal` holds. It leaves the transaction usable.

mod append;
pub mod envelope;
pub mod package;
pub mod queues;
pub mod routing;
mod spool;

use std::{collections::HashMap, sync::Arc};

pub use append::append_unchecked;
pub use spool::Spool;

use self::append::{NewMessage, append};
use crate::{
    model::{
        Dedup, Error, Extra, Handler, Header, MessageId, MissingKey, Options, Priority, Queue, Result, Slot,
        fields::{self, KeyError},
        text::{self, check_field},
    },
    store::{Scope, Tx},
};

/// What a producer is told of a message that was not refused.
#[derive(Clone, Debug, PartialEq)]
pub struct Accepted {
    pub id: MessageId,
    pub queue: Arc<Queue>,
    /// Nothing was added; the id is that of an earlier message.
    pub duplicate: bool,
}

/// Where messages with the same options go. It is worked out once for a whole package.
#[derive(Clone, Debug)]
pub struct Destination {
    pub queue: Arc<Queue>,
    /// Inside a package, lower sequences are stored first.
    pub sequence: usize,
    priority: Priority,
    extra: Option<Box<Extra>>,
}

#[derive(Clone, Copy)]
enum Packaging {
    None,
    /// The package gets its number from the first message that is added.
    Unnumbered,
    Numbered(MessageId),
}

pub struct Intake<'a> {
    tx: &'a Tx<'a>,
    /// The queues that have been looked up so far, by name.
    queues: HashMap<String, Arc<Queue>>,
    packaging: Packaging,
    internal: bool,
}

/// What a write must lock to add messages with these options. Creating their queue takes everything.
pub fn scope(tx: &Tx, options: &Options) -> Result<Scope> {
    let queue = tx.find_queue(&routing::choose(tx, options)?.queue)?;
    Ok(queue.map_or(Scope::All, |queue| Scope::queue(queue.id)))
}

impl<'a> Intake<'a> {
    pub fn new(tx: &'a Tx<'a>) -> Self {
        Self { tx, queues: HashMap::new(), packaging: Packaging::None, internal: false }
    }

    /// For qlane's own messages, which reserved and inactive queues accept.
    pub fn internal(tx: &'a Tx<'a>) -> Self {
        Self { internal: true, ..Self::new(tx) }
    }

    /// For the rows of one file.
    pub fn package(tx: &'a Tx<'a>) -> Self {
        Self { packaging: Packaging::Unnumbered, ..Self::new(tx) }
    }

    pub fn add(&mut self, options: &Options, payload: Vec<u8>) -> Result<Accepted> {
        let destination = self.route(options)?;
        self.add_to(&destination, options, payload, None)
    }

    /// Checks the options, and finds the queue.
    pub fn route(&mut self, options: &Options) -> Result<Destination> {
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
        Ok(Destination {
            queue,
            sequence: choice.sequence,
            priority: options.priority.or(choice.priority).unwrap_or_default(),
            extra: (extra != Extra::default()).then(|| Box::new(extra)),
        })
    }

    /// `row` is the message's place in its file.
    pub fn add_to(
        &mut self,
        destination: &Destination,
        options: &Options,
        payload: Vec<u8>,
        row: Option<i64>,
    ) -> Result<Accepted> {
        let keys = keys_of(&destination.queue, options, &payload);
        self.add_with_keys(destination, options, payload, keys, row)
    }

    fn add_with_keys(
        &mut self,
        destination: &Destination,
        options: &Options,
        payload: Vec<u8>,
        keys: Result<Keys>,
        row: Option<i64>,
    ) -> Result<Accepted> {
        if payload.len() > text::MAX_PAYLOAD && !self.internal {
            return Err(text::payload_too_large());
        }
        let queue = Arc::clone(&destination.queue);
        let Keys { key, dedup } = keys?;
        if let Some(dedup) = &dedup
            && let Some(id) = self.earlier(&queue, dedup, &options.dedup)?
        {
            return Ok(Accepted { id, queue, duplicate: true });
        }
        let now = self.tx.now;
        let header = Header {
            key,
            kind: options.kind.clone(),
            enqueued_at: now,
            package: self.package_number(&queue)?,
            row,
            dedup,
            extra: destination.extra.clone(),
        };
        let due = options.at.or(options.delay.map(|delay| now + delay));
        let id = append(self.tx, &queue, NewMessage { header, priority: destination.priority, due, payload })?;
        Ok(Accepted { id, queue, duplicate: false })
    }

    fn package_number(&mut self, queue: &Queue) -> Result<Option<MessageId>> {
        match self.packaging {
            Packaging::None => Ok(None),
            Packaging::Numbered(number) => Ok(Some(number)),
            Packaging::Unnumbered => {
                let number = self.tx.next_id(queue.id)?;
                self.packaging = Packaging::Numbered(number);
                Ok(Some(number))
            }
        }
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

    /// Whether a worker has claimed a message that has never started.
    fn is_claimed_ahead(&self, slot: &Slot) -> Result<bool> {
        // A service reads its source once for a whole batch, so for it the claim is the start.
        let is_first_claim = slot.claim.is_some() && slot.attempts == 1 && !slot.cancel_requested && !self.internal;
        Ok(is_first_claim && !self.tx.may_have_started(slot)?)
    }

    /// The message that makes a new one with this dedup key needless.
    fn earlier(&self, queue: &Queue, key: &str, rule: &Dedup) -> Result<Option<MessageId>> {
        // An unstarted message is always among the newest with its key, since no other is added while it waits.
        for message in self.tx.with_dedup_key(queue.id, key, 8)? {
            // One that is pending after an attempt is between the tries of one run.
            let is_to_come = message.slot.band.is_pending() && (message.slot.attempts == 0 || rule.running);
            let is_recent = rule.within.is_some_and(|within| message.header.enqueued_at + within > self.tx.now);
            if is_to_come || is_recent || self.is_claimed_ahead(&message.slot)? {
                return Ok(Some(message.id()));
            }
        }
        if !rule.running {
            return Ok(None);
        }
        Ok(self.tx.running_with_dedup_key(queue.id, key)?.first().map(|message| message.id()))
    }
}

/// The checks that need no database, so that bad input is refused before any is read.
pub fn check(options: &Options) -> Result<()> {
    let named = [("key", &options.key), ("type", &options.kind), ("dedup key", &options.dedup.key)];
    for (what, value) in named {
        if let Some(value) = value {
            check_field(what, value)?;
        }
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
    let key = match fields::key_from(payload, paths) {
        Ok(key) => key,
        Err(KeyError::Missing { .. }) if queue.settings.missing_key() == MissingKey::None => return Ok(None),
        Err(error) => {
            let hint = match &error {
                KeyError::Missing { near: Some(_), .. } => return Err(error.refusal("--partition-by", paths)),
                KeyError::Missing { .. } => "correct the payload, give --key, or set --missing-key none on the queue",
                KeyError::Unreadable(_) => "correct the payload, or give --key",
            };
            return Err(error.refusal("--partition-by", paths).hint(hint));
        }
    };
    check_field("key", &key)?;
    Ok(Some(key))
}

pub struct Keys {
    key: Option<String>,
    dedup: Option<String>,
}

pub fn keys_of(queue: &Queue, options: &Options, payload: &[u8]) -> Result<Keys> {
    let dedup = match &options.dedup {
        Dedup { key: Some(key), .. } => Some(key.clone()),
        Dedup { by, .. } if !by.is_empty() => {
            Some(fields::key_from(payload, by).map_err(|error| error.refusal("--dedup-by", by))?)
        }
        _ => None,
    };
    if let Some(dedup) = &dedup {
        check_field("dedup key", dedup)?;
    }
    Ok(Keys { key: key_of(queue, options.key.as_deref(), payload)?, dedup })
}

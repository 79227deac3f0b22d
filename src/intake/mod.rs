//! The one way in. Whatever its origin, a message is checked, routed, given its key, compared
//! with earlier ones and appended here.
//!
//! A refusal is an error for which `is_refusal` holds. It leaves the transaction usable.

mod append;
mod dedup;
pub mod envelope;
pub mod environments;
pub mod hosts;
pub mod package;
pub mod prerequisites;
pub mod queues;
pub mod routing;
mod spool;

use std::{collections::HashMap, sync::Arc};

pub use append::append_unchecked;
pub use spool::Spool;

use self::append::{NewMessage, append};
use crate::{
    model::{
        Admission, Dedup, Error, Handler, Header, MessageId, MissingKey, Options, Original, Priority, Queue,
        RareOptions, Result, Waits,
        fields::{self, KeyError},
        text::{self, check_field},
    },
    store::{Scope, Tx},
};

/// Bounds the size of one package's edges: its messages times the ids that each waits for.
const MAX_EDGES: usize = 10_000_000;

/// What a producer is told of a message that was not refused.
#[derive(Clone, Debug, PartialEq)]
pub struct Accepted {
    pub id: MessageId,
    pub queue: Arc<Queue>,
    /// Nothing was added; the id is that of an earlier message.
    pub duplicate: bool,
    /// The package that it is a member of, which a duplicate is not.
    pub package: Option<MessageId>,
}

/// Where messages with the same options go. It is worked out once for a whole package.
#[derive(Clone, Debug)]
pub struct Destination {
    pub queue: Arc<Queue>,
    /// Inside a package, lower sequences are stored first.
    pub sequence: usize,
    priority: Priority,
    dedup: Dedup,
    extra: Option<Box<RareOptions>>,
    waits: Waits,
}

impl Destination {
    pub fn for_copy_of(mut self, original: Original) -> Self {
        let extra = self.extra.get_or_insert_default();
        extra.requeued_from = Some(original);
        // A copy is a duplicate on purpose.
        (self.dedup, extra.dedup_until) = (Dedup::default(), None);
        self
    }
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
    /// How many edges the messages so far have.
    edges: usize,
}

/// What a write must lock to add messages with these options. Creating their queue takes everything.
pub fn scope(tx: &Tx, options: &Options) -> Result<Scope> {
    let queue = tx.find_queue(&routing::choose(tx, options)?.queue)?;
    Ok(queue.map_or(Scope::All, |queue| Scope::queue(queue.id)))
}

impl<'a> Intake<'a> {
    pub fn new(tx: &'a Tx<'a>) -> Self {
        Self { tx, queues: HashMap::new(), packaging: Packaging::None, internal: false, edges: 0 }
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
        hosts::check_command(self.tx, &queue, options)?;
        if matches!(self.packaging, Packaging::Numbered(own) if options.after.package == Some(own)) {
            return Err(Error::usage("a message cannot wait for its own package").hint("add it with a later command"));
        }
        let dedup = if self.internal { options.dedup.clone() } else { dedup::rule_for(&queue, options) };
        let extra = RareOptions {
            route: options.route.clone(),
            routed_by: choice.reason,
            time_limit: options.time_limit,
            command: options.command.as_ref().map(|command| environments::command_for(self.tx, &queue, command)),
            dedup_until: dedup.within.map(|within| self.tx.now + within),
            after: options.after.clone(),
            expires: options.expires,
            schedule: options.schedule.clone(),
            change: options.change.clone(),
            ..RareOptions::default()
        };
        Ok(Destination {
            waits: prerequisites::resolve(self.tx, &options.after)?,
            queue,
            sequence: choice.sequence,
            dedup,
            priority: options.priority.or(choice.priority).unwrap_or_default(),
            extra: (extra != RareOptions::default()).then(|| Box::new(extra)),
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
        let keys = keys_of(destination, options, &payload);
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
        let rule = &destination.dedup;
        let mut replaced = None;
        if let Some(dedup) = &dedup {
            // A service reads its source once for a whole batch, so for it the claim is the start.
            let claim_is_start = self.internal;
            if rule.debounce.is_some() {
                replaced = dedup::replaceable(self.tx, &queue, dedup)?;
            } else if let Some(id) = dedup::earlier(self.tx, &queue, dedup, rule, claim_is_start)? {
                return Ok(Accepted { id, queue, duplicate: true, package: None });
            }
        }

        let now = self.tx.now;
        let extra = destination.extra.clone();
        let header =
            Header { key, kind: options.kind.clone(), enqueued_at: now, row, dedup, extra, ..Header::default() };
        let debounce = rule.debounce.map(|quiet| quiet.min(rule.debounce_max.unwrap_or(quiet)));
        let due = options.at.or(options.delay.or(debounce).map(|delay| now + delay));
        let mut new = NewMessage { header, priority: destination.priority, due, waits: destination.waits, payload };
        if let Some(old) = replaced {
            dedup::replace(self.tx, &queue, &old, new, rule.debounce_max)?;
            return Ok(Accepted { id: old.id(), queue, duplicate: true, package: None });
        }

        self.count_edges(options.after.ids.len())?;
        let is_first_member = matches!(self.packaging, Packaging::Unnumbered);
        let package = self.package_number(&queue)?;
        new.header.package = package;
        // A debounce can give one member another environment, and copies each bring their own.
        let is_fresh = options.command.as_ref().is_some_and(|command| command.environment.is_some());
        match package.filter(|_| is_fresh && !rule.has_key()) {
            Some(_) if !is_first_member => {}
            sharing => environments::hold(self.tx, &new.header, sharing)?,
        }
        Ok(Accepted { id: append(self.tx, &queue, new)?, queue, duplicate: false, package })
    }

    fn count_edges(&mut self, more: usize) -> Result<()> {
        self.edges += more;
        if self.edges > MAX_EDGES {
            return Err(Error::usage(format!("the records times the ids in --after come to more than {MAX_EDGES}"))
                .hint("let one message wait for those ids, and the records for that one"));
        }
        Ok(())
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
            _ if queue.policy().admission == Admission::Each && !self.internal => {
                Err(Error::conflict(format!("queue '{name}' belongs to a `qlane each` command"))
                    .hint("give that command the records, or name another queue"))
            }
            (true, false) => Err(Error::conflict(format!("queue '{name}' runs commands, and takes no data"))
                .hint(format!("add a command with `qlane submit -q {name} -- PROGRAM`"))),
            (false, true) => Err(Error::conflict(format!("queue '{name}' takes data, and runs no commands"))
                .hint("submit to a queue made with `qlane queue add NAME --commands`")),
            _ if self.internal => Ok(()),
            _ if queue.is_internal() => {
                Err(Error::usage(format!("queue '{name}' is reserved for qlane's own messages")).hint("name another"))
            }
            _ if !queue.settings.is_active() => Err(Error::conflict(format!("queue '{name}' is inactive"))
                .hint(format!("run `qlane queue set {name} --active yes`"))),
            _ => Ok(()),
        }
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
    if options.dedup.debounce.is_some() && (options.delay.is_some() || options.at.is_some()) {
        return Err(
            Error::usage("--debounce sets the start, so there can be no delay or time").hint("keep one of them")
        );
    }

    if !options.after.is_empty() && options.dedup != Dedup::default() {
        return Err(Error::usage("--after and dedup do not mix, since a duplicate would not wait as asked")
            .hint("put the dedup key on the first message of the chain"));
    }
    options.after.check()?;
    dedup::check(&options.dedup)?;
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

pub fn keys_of(destination: &Destination, options: &Options, payload: &[u8]) -> Result<Keys> {
    let Destination { queue, dedup: Dedup { key: dedup_key, by, .. }, .. } = destination;
    if options.is_request {
        let found = |paths: &[String]| {
            let key = (!paths.is_empty()).then(|| fields::key_from(payload, paths).ok())??;
            Some(text::bounded_key(&key))
        };
        let key = options.key.clone().or_else(|| found(queue.settings.partition_by()));
        return Ok(Keys { key, dedup: found(by).or_else(|| dedup_key.clone()) });
    }
    let dedup = match dedup_key {
        None if !by.is_empty() => Some(fields::key_from(payload, by).map_err(|error| error.refusal("--dedup-by", by))?),
        given => given.clone(),
    };
    if let Some(dedup) = &dedup {
        check_field("dedup key", dedup)?;
    }
    Ok(Keys { key: key_of(queue, options.key.as_deref(), payload)?, dedup })
}

//! How a queue is treated because of what it is for. Everything here follows from its owner.

use super::{CRON_QUEUE, Handler, NOTICES_QUEUE, Owner, Queue, Series, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy<'a> {
    pub threads: ThreadPool<'a>,
    pub admission: Admission,
    pub retention: Retention,
    pub visibility: Visibility,
}

/// Where the threads that serve it come from. Its `--max-threads` holds in each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreadPool<'a> {
    /// A worker's `--threads`.
    Worker,
    /// They come on top of those.
    Own,
    /// So do these, but all queues of the sender share them, across all workers.
    Sender { name: &'a str, agents: u32 },
    /// One in each worker, which also runs beside a message that must run alone.
    Reserved,
}

/// Who may add messages to it, wait for them, or change what they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Anyone,
    Qlane,
    /// The `qlane each` command that it belongs to.
    Each,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retention {
    /// A finished message stays for the queue's `--keep`.
    Keep,
    /// So it does, but without its output, which has been passed on.
    WithoutOutput,
    /// A message goes when it is done, since it holds an application's data.
    UntilDone,
}

/// Which workers, waits, checks and `queue stop`s are about it, when they do not name it exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Those with no names, or a glob that matches.
    Ordinary,
    /// Every worker serves it and checks look at it, but gates and stops pass it by.
    Background,
    /// None.
    Hidden,
    /// None, and lists and `retry --all` pass it by too.
    Unlisted,
}

impl Queue {
    pub fn policy(&self) -> Policy<'_> {
        let threads = match &self.settings.sender {
            Some(sender) => {
                sender.agents.map_or(ThreadPool::Worker, |agents| ThreadPool::Sender { name: &sender.name, agents })
            }
            None => ThreadPool::Worker,
        };
        let plain = Policy {
            threads,
            admission: Admission::Anyone,
            retention: Retention::Keep,
            visibility: Visibility::Ordinary,
        };
        let internal = Policy { admission: Admission::Qlane, ..plain };
        match &self.owner {
            Some(Owner::Group(_) | Owner::Subscriber(_)) => plain,
            Some(Owner::Service(_)) => Policy { threads: ThreadPool::Own, retention: Retention::UntilDone, ..internal },
            Some(Owner::Each) if Series::is_made_up_name(&self.name) => Policy {
                admission: Admission::Each,
                retention: Retention::WithoutOutput,
                visibility: Visibility::Unlisted,
                ..plain
            },
            Some(Owner::Each) => Policy { admission: Admission::Each, visibility: Visibility::Hidden, ..plain },
            None if self.name == NOTICES_QUEUE => {
                Policy { threads: ThreadPool::Reserved, visibility: Visibility::Background, ..internal }
            }
            None if self.name == CRON_QUEUE && self.handler() == Handler::Commands => {
                Policy { threads: ThreadPool::Own, ..plain }
            }
            None if self.name.starts_with(text::RESERVED_PREFIX) => internal,
            None => plain,
        }
    }

    /// Whether only qlane itself may add messages to it.
    pub fn is_internal(&self) -> bool {
        self.policy().admission != Admission::Anyone
    }

    /// Whether its threads come on top of a worker's `--threads`, and are limited by its own settings alone.
    pub fn has_own_threads(&self) -> bool {
        matches!(self.policy().threads, ThreadPool::Own | ThreadPool::Sender { .. })
    }

    pub fn is_listed(&self) -> bool {
        self.policy().visibility != Visibility::Unlisted
    }

    pub fn is_in_background(&self) -> bool {
        self.policy().visibility == Visibility::Background
    }

    /// Whether a worker, a wait or a check with these names and globs attends to it. None at all means every queue.
    pub fn is_attended_by(&self, patterns: &[String]) -> bool {
        if matches!(self.policy().visibility, Visibility::Hidden | Visibility::Unlisted) {
            return patterns.contains(&self.name);
        }
        patterns.is_empty() || patterns.iter().any(|pattern| text::matches(pattern, &self.name))
    }
}

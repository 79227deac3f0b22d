//! Waits for particular messages to be done.
//!
//! One that is no longer stored was either done and then pruned, or withdrawn. The log of withdrawals tells which.

use std::collections::VecDeque;

use super::{Onlooker, until_despite_outages};
use crate::{
    engine::{poll::read_current, upstream::Search},
    inspect::why,
    intake::prerequisites,
    model::{
        Band, Error, ErrorKind, Filter, LastRestore, LogPosition, MessageId, QueueId, Result, Span, State, Withdrawal,
    },
    store::{LOG_LENGTH, Store, Tx},
    sys::TimeShare,
};

/// A moment at which none of the awaited messages had been withdrawn.
#[derive(Clone)]
pub struct Mark {
    uid: String,
    restore: Option<LastRestore>,
    withdrawals: LogPosition,
}

impl Mark {
    /// Take it before adding the messages, since they may be gone again before the wait begins.
    pub fn take(tx: &Tx) -> Result<Self> {
        let restore = tx.find(LastRestore::NAME)?;
        Ok(Self { uid: tx.uid().to_owned(), restore, withdrawals: tx.log_end::<Withdrawal>()? })
    }
}

pub struct Awaited {
    /// Those that are not known to be done yet.
    open: VecDeque<(QueueId, MessageId)>,
    since: Mark,
}

impl Awaited {
    pub fn added(messages: impl Iterator<Item = (QueueId, MessageId)>, since: Mark) -> Self {
        Self { open: messages.collect(), since }
    }

    /// These messages, and every member of the package.
    pub fn existing(tx: &Tx, ids: &[MessageId], package: Option<MessageId>) -> Result<Self> {
        let mut open: VecDeque<_> =
            ids.iter().map(|id| Ok((tx.message(*id)?.slot.queue, *id))).collect::<Result<_>>()?;
        if let Some(number) = package.filter(|number| *number != MessageId::ZERO) {
            if tx.first_match(&Filter::of_package(number, &[]))?.is_none() {
                return Err(prerequisites::no_such_package(number));
            }
            if let Some(id) = prerequisites::lost_member(tx, number)? {
                let problem = format!("message {id} of package {number} was removed without being done");
                return Err(Error::new(ErrorKind::WorkFailed, problem).hint("see by whom with `qlane events`"));
            }
            let not_done = [&[State::Cancelled][..], &State::UNFINISHED].concat();
            tx.each_match(&Filter::of_package(number, &not_done), |member| {
                open.push_back((member.slot.queue, member.id()))
            })?;
        }
        Ok(Self { open, since: Mark::take(tx)? })
    }

    /// Succeeds once all are done. It fails as soon as one cannot be without a person, or on the timeout.
    pub fn wait(mut self, store: &Store, timeout: Option<Span>, onlooker: &mut dyn Onlooker) -> Result<()> {
        let mut searching = TimeShare::default();
        let mut failure = None;
        let outcome = until_despite_outages(store, timeout, onlooker, |onlooker| {
            if failure.is_none() {
                failure = read_current(store, |tx| {
                    let mut stuck = self.check_front(tx)?;
                    if stuck.is_none() && tx.has_failures()? {
                        stuck = searching.spend(|| self.find_stuck(tx)).transpose()?.flatten();
                    }
                    stuck.map(|id| self.explain(tx, id, ErrorKind::WorkFailed)).transpose()
                })?;
            }
            onlooker.looked(self.open.front().map(|(queue, _)| *queue).as_slice())?;
            Ok((failure.is_some() || self.open.is_empty()).then_some(()))
        });
        failure.map_or(outcome, Err)?;
        let Some(&(_, id)) = self.open.front() else { return Ok(()) };
        let unexplained = |_| Error::new(ErrorKind::DidNotHappen, format!("message {id} is not done"));
        Err(store
            .read(|tx| self.explain(tx, id, ErrorKind::DidNotHappen))
            .unwrap_or_else(unexplained)
            .at("the timeout passed"))
    }

    /// Forgets the messages at the front that are done, and returns one that will not be.
    fn check_front(&mut self, tx: &Tx) -> Result<Option<MessageId>> {
        if let Some(id) = self.first_withdrawn(tx)? {
            return Ok(Some(id));
        }
        while let Some(&(_, id)) = self.open.front() {
            match tx.find_message(id)?.map_or(State::Done, |message| message.slot.stored_state()) {
                State::Done => self.open.pop_front(),
                State::Failed | State::Cancelled => return Ok(Some(id)),
                _ => break,
            };
        }
        Ok(None)
    }

    fn first_withdrawn(&mut self, tx: &Tx) -> Result<Option<MessageId>> {
        let withdrawals = tx.log_after::<Withdrawal>(self.since.withdrawals)?;
        // A restore replaces the log, and a waiter that was suspended may have missed the start of it.
        if tx.find(LastRestore::NAME)? != self.since.restore || withdrawals.len() as i64 >= LOG_LENGTH {
            for &(_, id) in &self.open {
                if tx.uid() != self.since.uid || tx.find_message(id)?.is_none() {
                    return Ok(Some(id));
                }
            }
            self.since = Mark::take(tx)?;
            return Ok(None);
        }
        for (position, withdrawal) in withdrawals {
            if let Some((_, id)) = self.open.iter().find(|(queue, id)| withdrawal.covers(*queue, *id)) {
                return Ok(Some(*id));
            }
            self.since.withdrawals = position;
        }
        Ok(None)
    }

    /// Looks through them all for one that has failed or was cancelled, or is behind a failure.
    fn find_stuck(&self, tx: &Tx) -> Result<Option<MessageId>> {
        let mut failures = Search::for_failure(tx);
        for &(_, id) in &self.open {
            if let Some(message) = tx.find_message(id)?
                && (message.slot.band == Band::Cancelled || failures.starting_at(&message)?.is_some())
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// The error that says why a message is not done.
    fn explain(&self, tx: &Tx, id: MessageId, kind: ErrorKind) -> Result<Error> {
        // In the backup of another store, the id is another message's.
        if let Some(message) = tx.find_message(id)?.filter(|_| tx.uid() == self.since.uid) {
            let why = why::why(tx, &message)?;
            return Ok(Error::new(kind, format!("message {id} {}", why.explanation)).hint(why.hint));
        }
        let cause = if tx.find(LastRestore::NAME)? == self.since.restore { "" } else { " by a restore" };
        Ok(Error::new(kind, format!("message {id} was removed{cause}")).hint("see by whom with `qlane events`"))
    }
}

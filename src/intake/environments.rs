//! Stores a submitter's environment once, for as long as any message has it.

use crate::{
    model::{Command, Document, EnvironmentId, EnvironmentOf, Header, MessageId, Queue, Result, StoredEnvironment},
    store::Tx,
};

/// The command as the queue stores it: with its submitter's environment, if the queue takes that.
pub(super) fn command_for(tx: &Tx, queue: &Queue, command: &Command) -> Command {
    let mut command = command.clone();
    if let Some(environment) = &command.environment {
        let is_taken = match queue.settings.environment {
            Some(chosen) => chosen == EnvironmentOf::Submitter,
            None => tx.address().is_private(),
        };
        command.environment_id = is_taken.then_some(environment.id);
    }
    command
}

/// Counts a new message among those that have its environment. With `package`, all of that package's members have it.
pub(super) fn hold(tx: &Tx, header: &Header, package: Option<MessageId>) -> Result<()> {
    let Some(Command { environment_id: Some(id), environment, .. }) = header.command() else { return Ok(()) };
    let mut stored = match (find(tx, *id)?, environment) {
        (Some(stored), _) => stored,
        (None, Some(new)) => {
            let is_private = tx.address().is_private();
            StoredEnvironment { environment: (**new).clone().with_checksum(), is_private, package, messages: 0 }
        }
        // It has been erased.
        (None, None) => return Ok(()),
    };
    if package.is_none() || stored.package != package {
        stored.messages += 1;
    }
    tx.save(&stored)
}

/// Notes that `count` messages of one package, or of none, no longer have an environment. It goes with the last.
pub fn release(
    tx: &Tx,
    id: EnvironmentId,
    package: Option<MessageId>,
    count: u64,
    has_members: impl Fn(MessageId) -> Result<bool>,
) -> Result<()> {
    let Some(mut stored) = find(tx, id)? else { return Ok(()) };
    match stored.package.filter(|_| stored.package == package) {
        Some(number) if has_members(number)? => return Ok(()),
        Some(_) => stored.package = None,
        None => stored.messages = stored.messages.saturating_sub(count),
    }
    if stored.package.is_none() && stored.messages == 0 {
        return tx.remove::<StoredEnvironment>(&stored.name());
    }
    tx.save(&stored)
}

pub fn find(tx: &Tx, id: EnvironmentId) -> Result<Option<StoredEnvironment>> {
    tx.find(&id.to_string())
}

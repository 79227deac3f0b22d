//! Does what a key asks for, as the commands would.

use std::ops::ControlFlow;

use crate::{
    catalog,
    cli::prelude::*,
    engine::{
        bulk::{Choice, Plan},
        cascade,
        operator::Operation,
    },
    inspect::{selection::Selection, why},
    model::{MessageId, State},
    output::screen::Request,
    store::{Store, Tx},
};

/// Returns the line for the screen's status.
pub fn carry_out(store: &Store, request: &Request) -> Result<String> {
    let switch =
        |name, stopped| store.write(Scope::All, |tx| catalog::queue::switch(tx, &Selection::one(name), stopped));
    Ok(match request {
        Request::Stop(name) => {
            switch(name, true)?;
            format!("Queue {name} stopped.")
        }
        Request::Start(name) => {
            switch(name, false)?;
            format!("Queue {name} started.")
        }
        Request::Retry(id) => {
            store.write(Scope::queues([]), |tx| Operation::Retry.apply(tx, &[*id]))?;
            format!("Retrying message {id}.")
        }
        Request::Cancel(id) => {
            let said = store.write(Scope::queues([]), |tx| cancel(tx, *id))?;
            cascade::finish_all(store)?;
            said
        }
        Request::RetryAll(ids) => format!("Retrying {}.", change_failed(store, &Operation::Retry, ids)?),
        Request::CancelAll(ids) => format!("Cancelled {}.", change_failed(store, &Operation::Cancel, ids)?),
        Request::Quit => String::new(),
    })
}

fn cancel(tx: &Tx, id: MessageId) -> Result<String> {
    let released = why::count_behind(tx, &tx.message(id)?)?;
    if Operation::Cancel.apply(tx, &[id])?.requested.is_empty() {
        Ok(format!("Cancelled message {id}, releasing {released} behind."))
    } else {
        Ok(format!("Asked its worker to end message {id}."))
    }
}

/// Applies an operation to those of the messages that are still failed, and says how many they were.
fn change_failed(store: &Store, operation: &Operation, ids: &[MessageId]) -> Result<String> {
    let still_failed = |tx: &Tx| {
        let mut failed = Vec::new();
        for chunk in ids.chunks(1000) {
            let messages = tx.find_messages(chunk)?.into_iter();
            failed.extend(messages.filter(|one| one.slot.stored_state() == State::Failed).map(|one| one.id()));
        }
        Ok(failed)
    };
    let choice = Choice::Ids(store.read(still_failed)?);
    let plan = Plan::make(store, operation, &(MessageId(1)..=MessageId(i64::MAX)), &choice)?;
    let outcome = plan.carry_out(store, |_, _| ControlFlow::Continue(()))?;
    if let Some(error) = outcome.unfinished.and_then(|unfinished| unfinished.error) {
        return Err(error);
    }
    let changed = plural(outcome.summary.changed.len(), "message");
    Ok(match plan.dependents.len() {
        0 => changed,
        count => format!("{changed} and {}", plural(count, "dependent")),
    })
}

//! Explains a `retry`, `cancel`, `delete` or `requeue` that chose nothing because the matches are in other states.

use crate::{
    cli::prelude::*,
    engine::{browse, operator::Operation},
    model::{Filter, State},
    store::Store,
};

pub fn mention(store: &Store, operation: &Operation, filter: &Filter) -> Result<()> {
    let mut found = Vec::new();
    for &state in State::ALL {
        let count = browse::count(store, &Filter { states: vec![state], ..filter.clone() })?;
        if count > 0 {
            found.push((state, count));
        }
    }
    // The hint is about the most that the operation could change, or else about the most.
    let Some(&(state, _)) = found.iter().max_by_key(|(state, count)| (operation.applies_to(*state), *count)) else {
        return Ok(());
    };
    let counts: Vec<_> = found.iter().map(|(state, count)| format!("{count} {state}")).collect();
    note(format!("Matching in another state: {}.", counts.join(", ")));
    output::hint(next_step(operation, state));
    Ok(())
}

fn next_step(operation: &Operation, state: State) -> String {
    if operation.applies_to(state) {
        return format!("to {} the {state} ones, use --state {state}", operation.action());
    }
    let (purpose, verb) = match (operation, state) {
        (Operation::Retry, State::Done | State::Cancelled) => ("run copies of", "requeue"),
        (Operation::Cancel, State::Done) => ("remove", "delete"),
        (Operation::Delete | Operation::Requeue { .. }, State::Running) => ("end", "cancel"),
        _ => ("see", "list"),
    };
    format!("to {purpose} the {state} ones, give the filter to `qlane message {verb} --state {state}`")
}

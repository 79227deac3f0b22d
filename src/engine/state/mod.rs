//! The moves of a message between states, and all that must stay in step with them.

pub mod agenda;
pub mod browse;
pub mod cascade;
pub mod damage;
pub mod dependents;
pub mod environments;
pub mod incidents;
pub mod key_rate;
pub mod lanes;
pub mod outages;
pub mod removals;
pub mod run_history;
pub mod runs;
pub mod schedules;
pub mod superseded;
pub mod transitions;
pub mod upstream;

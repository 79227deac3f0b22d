//! Queues, messages and workers, and the conventions that every command follows.

mod answers;
mod bulk;
mod commands;
mod completing;
mod crashes;
mod errors;
mod file;
mod gates;
mod guidance;
mod handling;
pub mod kit;
mod launchers;
mod messages;
mod mistakes;
mod operator;
mod order;
mod output;
mod queues;
mod status;
mod waiting;
pub mod whole_output;
mod workers;

#[test]
fn the_example_of_the_concepts_runs() {
    crate::manual::run_blocks(&crate::support::Sandbox::new(), "docs/concepts.md");
}

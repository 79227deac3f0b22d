//! How a message finds its queue, and how many queues are administered.

mod administration;
mod advice;
mod events;
mod filters;
mod groups;
mod mappings;

#[test]
fn the_routing_page_works() {
    crate::manual::run_blocks(&crate::support::Sandbox::new(), "docs/routing.md");
}

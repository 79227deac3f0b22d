//! The examples in docs/monitoring.md do what they say.

use crate::{manual::run_blocks, support::Sandbox};

#[test]
fn the_manuals_examples_work() {
    run_blocks(&Sandbox::new(), "docs/monitoring.md");
}

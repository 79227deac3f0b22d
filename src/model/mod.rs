//! Plain types and pure rules. Nothing here does I/O or reads the clock.

pub mod address;
mod after;
mod attempt;
mod capture;
mod cascade;
mod checksum;
pub mod choice;
mod command;
mod command_template;
mod config;
mod deadlines;
mod each;
mod environment;
mod error;
pub mod error_kinds;
pub mod fields;
mod filter;
pub mod histogram;
mod host;
pub mod http_path;
mod id;
mod id_ranges;
mod interpreters;
mod keys;
mod lane;
mod log;
mod message;
mod object;
mod options;
mod outage;
mod output;
mod pin;
mod pipeline;
pub mod placeholders;
mod policy;
mod queue;
pub mod records;
pub mod retry;
mod route;
mod routing;
mod run;
mod schedule;
mod scheme;
pub mod secret;
mod service;
mod settings;
mod slot;
mod source;
pub mod stderr;
pub mod template;
pub mod text;
mod time;
mod totals;
mod watch;
mod worker;
mod xml;

pub use after::*;
pub use attempt::*;
pub use capture::*;
pub use cascade::*;
pub use checksum::Checksum;
pub use choice::YesNo;
pub use command::*;
pub use command_template::*;
pub use config::*;
pub use deadlines::*;
pub use each::*;
pub use environment::*;
pub use error::*;
pub use filter::*;
pub use host::*;
pub use id::*;
pub use id_ranges::*;
pub use keys::*;
pub use lane::*;
pub use log::*;
pub use message::*;
pub use object::*;
pub use options::*;
pub use outage::*;
pub use output::*;
pub use pin::*;
pub use pipeline::*;
pub use policy::*;
pub use queue::*;
pub use route::*;
pub use routing::*;
pub use run::*;
pub use schedule::*;
pub use scheme::*;
pub use service::*;
pub use settings::*;
pub use slot::*;
pub use source::*;
pub use time::*;
pub use totals::*;
pub use watch::*;
pub use worker::*;

/// A small record that the store keeps as JSON, under its kind and name.
pub trait Document: serde::Serialize + serde::de::DeserializeOwned + Clone + 'static {
    /// Part of the file format, and the noun that users know it by.
    const KIND: &str;
    /// True for a definition, which processes cache. False for state that changes as work runs.
    const IS_DEFINITION: bool = true;

    fn name(&self) -> String;
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Property tests see the same cases on every run. PROPTEST_CASES asks for more of them.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|asked| asked.parse().ok()).unwrap_or(cases);
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

//! The server's log. Anyone can cause a refusal, so each kind gets one line in a period.

use std::{
    collections::HashMap,
    fmt::Display,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use http::StatusCode;

use super::answer::Refusal;
use crate::{model::text, output::terminal, sys::clock};

const PERIOD: Duration = Duration::from_secs(60);

pub fn warn(message: impl Display) {
    terminal::to_stderr(&format!("{} {}\n", clock::local(clock::now()), text::escape(&message.to_string())));
}

/// For each queue and status, when it was last logged, and how often it has been given since.
#[derive(Default)]
pub struct Refusals(Mutex<HashMap<(String, StatusCode), (Instant, u64)>>);

impl Refusals {
    /// `queue` must be one that takes requests, or empty, so that no client can add kinds.
    pub fn note(&self, queue: &str, refusal: &Refusal) {
        let mut kinds = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kind = (queue.to_owned(), refusal.status());
        if let Some((logged, since)) = kinds.get_mut(&kind)
            && logged.elapsed() < PERIOD
        {
            *since += 1;
            return;
        }
        let more = match kinds.insert(kind, (Instant::now(), 0)) {
            Some((_, since @ 1..)) => format!(" (and {since} more since the last such line)"),
            _ => String::new(),
        };
        let place = if queue.is_empty() { String::new() } else { format!("{queue}: ") };
        warn(format!("{place}answered {}: {}{more}", refusal.status().as_u16(), refusal.cause()));
    }
}

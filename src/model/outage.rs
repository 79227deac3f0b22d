//! Times in which a destination is away. They are no message's fault, so no message pays for them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Handler, MessageId, OnOutage, Outcome, Queue, Settings, Span, Timestamp};

/// So many signs in a row begin an outage.
pub const SIGNS_OF_OUTAGE: u32 = 5;
const LONGEST_OWN_WAIT: Span = Span::seconds(60);
/// A destination cannot ask for a longer wait than this.
pub const LONGEST_ASKED_WAIT: Span = Span::seconds(3600);
/// EX_TEMPFAIL from sysexits.h.
const TRY_AGAIN: i32 = 75;

/// A failure that is the destination's trouble.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sign {
    /// The destination has asked to be left alone for this long, which begins an outage at once.
    pub asked: Option<Span>,
}

impl Sign {
    pub fn of_exit_code(code: Option<i32>) -> Option<Self> {
        (code == Some(TRY_AGAIN)).then(Self::default)
    }
}

impl Outcome {
    /// A queue that does not wait out outages takes a sign for a failure like any other.
    pub fn with_sign(self, queue: &Queue, sign: Option<Sign>) -> Self {
        Self { sign: sign.filter(|_| queue.on_outage() == OnOutage::Wait), ..self }
    }
}

impl Queue {
    pub fn on_outage(&self) -> OnOutage {
        match self.handler() {
            Handler::Notices => self.settings.on_outage.unwrap_or(OnOutage::Wait),
            _ => self.settings.on_outage(),
        }
    }
}

/// By destination. A queue has one, with the empty name; notices have one for each target.
pub type Destinations = BTreeMap<String, Availability>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Availability {
    /// How many of the latest attempts were signs.
    pub signs: u32,
    pub outage: Option<Outage>,
    /// The length of all outages that have ended. Retries expire by a clock that leaves it out.
    pub time_lost: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outage {
    pub since: Timestamp,
    pub error: String,
    /// How many have failed.
    pub probes: u32,
    pub next_probe: Timestamp,
    /// The next probe is a message with a higher id, if there is one, so that one bad message cannot prolong the outage.
    pub last_probe: MessageId,
}

impl Availability {
    pub fn note_answer(&mut self, now: Timestamp) {
        self.signs = 0;
        if let Some(outage) = self.outage.take() {
            self.time_lost = Span(self.time_lost.0.saturating_add(now.since(outage.since).0));
        }
    }
}

impl Outage {
    /// A time further off than any wait is from before the clock was set back.
    pub fn is_probe_due(&self, now: Timestamp) -> bool {
        self.next_probe <= now || self.next_probe > now + LONGEST_ASKED_WAIT
    }

    /// A clause about the queue.
    pub fn describe(&self, now: Timestamp) -> String {
        format!("its destination has been away for {} ({})", now.since(self.since).rough(), self.error)
    }

    /// How long to wait after so many probes have failed.
    pub fn wait(settings: &Settings, probes: u32) -> Span {
        let first = settings.retry_interval.unwrap_or(Span::seconds(1)).clamp(Span(1), LONGEST_OWN_WAIT);
        Span(first.0 << probes.min(20)).min(LONGEST_OWN_WAIT)
    }
}

//! A cycle that has claimed a few messages from the queue that it settled will most likely do so again. The next one
//! asks for that page along with its locks, and so takes two round trips: one to read and one to write.

use super::request::Request;
use crate::{
    model::{Band, Delivery, MessageId, QueueId},
    store::backend::BandPage,
};

/// A longer page takes much more time than a round trip, and more is lost if it goes unused.
const LONGEST: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ClaimPage {
    page: BandPage,
    bytes: usize,
}

impl ClaimPage {
    /// `None` unless a claim would read such a page.
    pub fn new(page: BandPage, bytes: usize) -> Option<Self> {
        let is_like_a_claim = page.after == MessageId::ZERO && Band::READY.contains(&page.band) && bytes > 0;
        (is_like_a_claim && page.limit <= LONGEST).then_some(Self { page, bytes })
    }

    pub fn queue(self) -> QueueId {
        self.page.queue
    }

    pub fn request(self) -> Request {
        let Self { page: BandPage { queue, band, limit, .. }, bytes } = self;
        request!(with_contents!("slots/first_in_band", "$4"), queue, band, limit, bytes)
    }
}

/// What a cycle has read ahead.
#[derive(Default)]
pub struct ReadAhead {
    /// The queues that it locked at its start.
    pub settled: Vec<QueueId>,
    /// Dropped at the first change to any message.
    pub page: Option<(ClaimPage, Vec<Delivery>)>,
}

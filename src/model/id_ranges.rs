//! A set of message ids that takes little room when most of them are adjacent.

use serde::{Deserialize, Serialize};

use super::MessageId;

/// The first and the last id of each range, in rising order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct IdRanges(Vec<(MessageId, MessageId)>);

impl IdRanges {
    pub fn of(mut ids: Vec<MessageId>) -> Self {
        ids.sort_unstable();
        Self(ids.chunk_by(|id, next| id.is_adjacent_to(*next)).map(|run| (run[0], run[run.len() - 1])).collect())
    }

    /// Adds ids that are above all that it has.
    pub fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    fn position(&self, id: MessageId) -> Option<usize> {
        let index = self.0.partition_point(|(_, last)| *last < id);
        self.0.get(index).filter(|(first, _)| *first <= id).map(|_| index)
    }

    pub fn contains(&self, id: MessageId) -> bool {
        self.position(id).is_some()
    }

    pub fn remove(&mut self, id: MessageId) {
        let Some(index) = self.position(id) else { return };
        let (first, last) = self.0[index];
        let around = [(first, id.just_before()), (MessageId(id.0 + 1), last)];
        self.0.splice(index..=index, around.into_iter().filter(|(first, last)| first <= last));
    }
}

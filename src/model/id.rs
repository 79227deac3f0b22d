//! The ids of messages, queues, workers and claims. Each has its own type, so that they cannot be mixed up.

use std::{fmt, num::ParseIntError, str::FromStr};

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub i64);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<Self, ParseIntError> {
                text.parse().map(Self)
            }
        }
    };
}

id!(
    /// Rises within a queue, and is never used again. There may be gaps, and across queues it says
    /// nothing about the order of commits.
    MessageId
);
id!(
    /// Never used again, so no queue inherits what a worker remembers of a deleted one.
    QueueId
);
id!(
    /// Random, so that a worker needs no store to choose it.
    WorkerId
);
id!(
    /// Random, so that a result from an earlier claim never matches a later one.
    ClaimId
);

id!(
    /// Random, so that a `submit` needs no store to choose it.
    EnvironmentId
);

impl MessageId {
    /// Lower than any message's id: the `after` of a search from the start.
    pub const ZERO: Self = Self(0);

    /// The `after` of a search that includes this id. It need not be any message's id.
    pub fn just_before(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// Whether no id could lie between this one and `next`, so that a range can stand for both.
    pub fn is_adjacent_to(self, next: Self) -> bool {
        self.0.checked_add(1) == Some(next.0)
    }
}

//! Tells workers on other hosts that a message's output is still being read.

use serde::{Deserialize, Serialize};

use super::{Document, MessageId, Span, Timestamp};

/// No kernel lock reaches another host, so this pin lapses unless its holder renews it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemotePin {
    pub message: MessageId,
    /// Random, since several readers may pin one message.
    pub holder: u32,
    pub renewed_at: Timestamp,
}

impl RemotePin {
    pub const LASTS: Span = Span::seconds(600);
}

impl Document for RemotePin {
    const KIND: &str = "pin";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        format!("{}.{}", self.message, self.holder)
    }
}

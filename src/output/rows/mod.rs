//! The JSON shapes of queues and messages, which scripts depend on. They only ever gain fields.

mod glance;
mod message;
mod queue;
mod watch;

pub use glance::GlanceRow;
pub use message::{MessageDetails, MessageRow, text_and_base64};
pub use queue::QueueRow;
pub use watch::{TargetFields, WatchRow};

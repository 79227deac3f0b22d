//! What a person does to messages.

pub mod bulk;
pub mod edit;
pub mod operator;
pub mod requeue;

//! Deleting a definition needs a person's yes, or `--yes`, if messages go with it.

use super::context::Context;
use crate::{
    model::{Error, Queue, Result, text::plural},
    store::{Store, Tx},
};

pub struct Consent {
    is_given: bool,
}

impl Consent {
    /// Asks only if there are messages.
    pub fn ask(cx: &Context, what: &str, messages: i64) -> Result<Self> {
        if messages > 0 {
            cx.confirm(&format!("Delete {what}, with {}", plural(messages, "message")))?;
        }
        Ok(Self { is_given: messages > 0 || !cx.needs_confirming() })
    }

    pub fn ask_for_queue(cx: &Context, store: &Store, what: &str, queue: &Queue) -> Result<Self> {
        Self::ask(cx, what, store.read(|tx| tx.counts(queue.id))?.total())
    }

    /// For the transaction that deletes, since messages may have come after there were none to ask about.
    pub fn check(&self, messages: i64) -> Result<()> {
        if messages > 0 && !self.is_given {
            return Err(Error::conflict("messages have just arrived, so nothing was deleted").hint("try again"));
        }
        Ok(())
    }

    pub fn check_queue(&self, tx: &Tx, queue: &Queue) -> Result<()> {
        self.check(tx.counts(queue.id)?.total())
    }
}

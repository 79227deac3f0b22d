//! Lets a script claim one message for a while, and settle it with a receipt.

use std::{fmt, str::FromStr};

use super::{
    claim::{self, Want},
    prune, recovery, settle,
};
use crate::{
    model::{Attempt, Band, Claim, Error, Holder, Message, MessageId, Outcome, Queue, Result, Span, Timestamp, text},
    store::{Record, Tx},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Receipt {
    pub message: MessageId,
    claim: i64,
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:x}", self.message, self.claim)
    }
}

impl FromStr for Receipt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (message, claim) = text.trim().split_once('-')?;
            Some(Self { message: message.parse().ok()?, claim: i64::from_str_radix(claim, 16).ok()? })
        };
        parse()
            .ok_or_else(|| format!("'{}' is not the `receipt` field of `qlane message take`", text::shorten(text, 40)))
    }
}

crate::model::choice::as_text!(Receipt);

pub fn check_takeable(queue: &Queue) -> Result<()> {
    if queue.handler().needs_worker() {
        return Err(Error::conflict(format!("queue '{}' has a handler, so workers take its messages", queue.name))
            .hint(format!("leave them to scripts with `qlane queue set {} --pull`", queue.name)));
    }
    Ok(())
}

pub fn take(tx: &Tx, queue: &Queue, lease: Span) -> Result<Option<(Message, Receipt)>> {
    check_takeable(queue)?;
    recovery::expire_leases(tx)?;
    let Some(mut batch) = claim::claim(tx, queue, Want::one(Holder::Lease(tx.now + lease)))? else { return Ok(None) };
    Ok(batch.deliveries.pop().map(|taken| {
        let receipt = Receipt { message: taken.message.id(), claim: batch.claim.id };
        (taken.message, receipt)
    }))
}

/// A lease that has run out still counts until something reclaims its message.
fn held(tx: &Tx, receipt: Receipt) -> Result<(Claim, Message)> {
    if let Some(claim) = tx.find_claim(receipt.claim)?.filter(|claim| matches!(claim.holder, Holder::Lease(_)))
        && let Some(slot) = tx.slot_in(claim.queue, Band::Running, receipt.message)?
        && slot.claim == Some(claim.id)
    {
        return Ok((claim, tx.complete(slot)?));
    }
    Err(Error::conflict(format!("the receipt is stale: message {} was settled or reclaimed", receipt.message))
        .hint(format!("see `qlane why {}`; for slow work, take with a longer --lease", receipt.message)))
}

/// Returns the message as it now is.
pub fn settle(tx: &Tx, receipt: Receipt, outcome: Outcome) -> Result<Record> {
    let (claim, message) = held(tx, receipt)?;
    let (queue, started_at) = (tx.queue(claim.queue)?, message.slot.started_at.unwrap_or(tx.now));
    settle::settle(tx, &queue, &[Attempt { message, started_at, finished_at: tx.now, outcome }])?;
    let record = tx.record_of(tx.message(receipt.message)?)?;
    tx.remove_claim(claim.id)?;
    // A pull queue may never meet a worker, so its consumers keep it tidy.
    prune::Sweep::new(queue.id).step(tx, 16)?;
    Ok(record)
}

/// Returns the lease's new end, or `None` if the message was cancelled and is now given up.
pub fn extend(tx: &Tx, receipt: Receipt, lease: Span) -> Result<Option<Timestamp>> {
    let (claim, message) = held(tx, receipt)?;
    if message.slot.cancel {
        return settle(tx, receipt, crate::model::Verdict::Interrupted.into()).map(|_| None);
    }
    tx.save_claim(&Claim { holder: Holder::Lease(tx.now + lease), ..claim })?;
    Ok(Some(tx.now + lease))
}

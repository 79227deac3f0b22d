//! Lets a script claim one message for a while, and settle it with a receipt.

use std::{fmt, str::FromStr};

use super::{
    claim::{self, Batch, ClaimRequest},
    recovery, settle,
};
use crate::{
    engine::{always, cascade, expiry, prune},
    model::{
        Attempt, Band, Checksum, Claim, ClaimId, Error, Holder, Message, MessageId, Outcome, Queue, Record, Result,
        Span, Timestamp, Verdict, text,
    },
    store::{Scope, Store, Tx},
};

/// How many blocked messages with `--always` a take looks at, on average.
const SEARCHED_PER_TAKE: i64 = 50;

/// Names one claim on one message, so that a script cannot settle a later attempt by mistake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Receipt {
    pub message: MessageId,
    claim: ClaimId,
}

impl Receipt {
    /// What a write must lock to use the receipt.
    pub fn scope(&self, store: &Store) -> Result<Scope> {
        Ok(Scope::queues(store.read(|tx| tx.find_claim(self.claim))?.map(|claim| claim.queue)))
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:x}", self.message, self.claim.0)
    }
}

impl FromStr for Receipt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (message, claim) = text.trim().split_once('-')?;
            Some(Self { message: message.parse().ok()?, claim: ClaimId(i64::from_str_radix(claim, 16).ok()?) })
        };
        parse()
            .ok_or_else(|| format!("'{}' is not the `receipt` field of `qlane message take`", text::shorten(text, 40)))
    }
}

crate::model::choice::as_text!(Receipt);

pub fn take(tx: &Tx, queue: &Queue, lease: Span) -> Result<Option<(Message, Receipt)>> {
    if queue.handler().needs_worker() {
        return Err(Error::conflict(format!("queue '{}' has a handler, so workers take its messages", queue.name))
            .hint(format!("leave them to scripts with `qlane queue set {} --pull`", queue.name)));
    }
    recovery::expire_leases(tx)?;
    expiry::expire_due(tx)?;
    cascade::resume(tx)?;
    let request = ClaimRequest::one(Holder::Lease(tx.now + lease));
    let blocked = tx.counts(queue.id)?.of(Band::BlockedAlways);
    // A search looks at every blocked message. With many of them, only some takes search, unless nothing is ready.
    let mut claimed = None;
    if blocked > SEARCHED_PER_TAKE && fastrand::i64(0..blocked) >= SEARCHED_PER_TAKE {
        claimed = claim::claim(tx, queue, request)?;
    }
    if claimed.is_none() {
        if blocked > 0 && queue.is_open(tx.is_shut_down()) {
            always::release_stuck(tx, &[queue.id])?;
        }
        claimed = claim::claim(tx, queue, request)?;
    }
    while let Some(Batch { claim, mut deliveries }) = claimed
        && let Some(taken) = deliveries.pop()
    {
        let receipt = Receipt { message: taken.message.id(), claim: claim.id };
        if !taken.is_damaged() {
            return Ok(Some((taken.message, receipt)));
        }
        settle(tx, receipt, Checksum::rejection())?;
        claimed = claim::claim(tx, queue, request)?;
    }
    Ok(None)
}

/// A lease that has run out is still good until something has recovered its message.
fn redeem(tx: &Tx, receipt: Receipt) -> Result<(Claim, Message)> {
    if let Some(claim) = tx.find_claim(receipt.claim)?
        && !claim.is_by_worker()
        && let Some(message) = tx.find_message(receipt.message)?
        && message.slot.claim == Some(claim.id)
    {
        return Ok((claim, message));
    }
    Err(Error::conflict(format!("the receipt is stale: message {} was settled or reclaimed", receipt.message))
        .hint(format!("see `qlane why {}`; for slow work, take with a longer --lease", receipt.message)))
}

/// Returns the message as it is afterwards.
pub fn settle(tx: &Tx, receipt: Receipt, outcome: Outcome) -> Result<Record> {
    let (claim, message) = redeem(tx, receipt)?;
    let queue = tx.queue(claim.queue)?;
    let started_at = message.slot.started_at.unwrap_or(tx.now);
    settle::settle(
        tx,
        &queue,
        &[Attempt { message, started_at, finished_at: tx.now, outcome }],
        settle::Slots::Current,
    )?;
    tx.remove_claim(&claim)?;
    let record = tx.record_of(tx.message(receipt.message)?)?;
    // A pull queue may never meet a worker, so its consumers prune it.
    prune::Sweep::new(queue.id).step(tx, 16)?;
    Ok(record)
}

/// Returns the lease's new end, or `None` if the message was cancelled and the lease is therefore over.
pub fn extend(tx: &Tx, receipt: Receipt, lease: Span) -> Result<Option<Timestamp>> {
    let (claim, message) = redeem(tx, receipt)?;
    if message.slot.cancel_requested {
        settle(tx, receipt, Verdict::Interrupted.into())?;
        return Ok(None);
    }
    tx.save_claim(Claim { holder: Holder::Lease(tx.now + lease), ..claim })?;
    Ok(Some(tx.now + lease))
}

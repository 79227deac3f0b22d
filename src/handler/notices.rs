//! Delivers the messages of `qlane.notices`, each to the target that it names.

use std::sync::Arc;

use anyhow::Context;

use super::{batch::SharedBatch, context::HandlerContext, exec, http, launch::Launch, mail};
use crate::{
    model::{
        Delivery, Error, ErrorKind, Header, Message, NOTICES_QUEUE, Notice, Queue, Result, RunMail, Settings, Slot,
        Span, Verdict, WorkerId,
    },
    notice::Wording,
    store::Store,
    sys::{self, Waker, clock},
};

pub fn serve(context: &HandlerContext, queue: &Queue, batch: &SharedBatch) {
    while let Some(delivery) = batch.next() {
        if delivery.message.header.kind.as_deref() == Some(RunMail::TYPE)
            && let Ok(RunMail { to, subject, body }) = serde_json::from_slice(&delivery.payload)
        {
            mail::send(context, queue, batch, delivery, &mail::Email { to, subject, body });
            continue;
        }
        match serde_json::from_slice(&delivery.payload) {
            Ok(notice) => deliver(context, queue, batch, delivery, &notice),
            Err(error) => {
                batch.run_blocking(delivery, |_| Verdict::rejected(format!("this is not a notice: {error}")).into())
            }
        }
    }
}

fn deliver(context: &HandlerContext, queue: &Queue, batch: &SharedBatch, mut delivery: Delivery, notice: &Notice) {
    let target = &notice.target;
    let wording = Wording::new(&notice.incident, context.database.to_string());
    if let Some(to) = &target.email {
        let (subject, body) = wording.mail(&context.config());
        return mail::send(context, queue, batch, delivery, &mail::Email { to: vec![to.clone()], subject, body });
    }
    match &target.notify_exec {
        Some(command) => {
            delivery.payload = wording.json();
            // The shell's `read` and `cat >> FILE` need a whole line.
            delivery.payload.push(b'\n');
            let launch = Launch::shell(command, target.dir.as_deref());
            exec::run(context, queue, batch, delivery.message, &launch, Some(&delivery.payload));
        }
        None => {
            delivery.payload = wording.webhook_json();
            batch.run_blocking(delivery, |delivery| {
                http::Client::new(&target.http_settings()).send(context, queue, batch, delivery)
            });
        }
    }
}

/// Delivers a notice from this process, without the queue, and waits for the outcome.
pub fn send_now(store: &Store, notice: &Notice) -> Result<()> {
    let (uid, config) = store.read(|tx| Ok((tx.uid().to_owned(), tx.cached()?)))?;
    let id = WorkerId(sys::random_id());
    let context = HandlerContext::new(store.liveness().announce(id)?, store.address().clone(), uid, None);
    context.set_config(config);
    let settings = Settings { time_limit: Some(Span::seconds(30)), ..Settings::default() };
    let queue = Queue { name: NOTICES_QUEUE.to_owned(), settings, ..Queue::default() };
    let slot = Slot { attempts: 1, ..Slot::default() };
    let header = Header { enqueued_at: clock::now(), ..Header::default() };
    let waker = || Waker::new().map(Arc::new).context("cannot create a pipe");
    let batch = SharedBatch::new(Vec::new(), 1, waker()?, waker()?, false);
    deliver(&context, &queue, &batch, Delivery { message: Message { slot, header }, payload: Vec::new() }, notice);
    store.liveness().forget(id);
    let mut collected = batch.collect(true);
    if let Some(shortage) = collected.shortage {
        return Err(Error::system(format!("the notice was not delivered: {shortage}")).hint("try again"));
    }
    match collected.attempts.pop().map(|attempt| attempt.outcome.verdict) {
        Some(Verdict::Failed { error, .. } | Verdict::Rejected { error }) => {
            Err(Error::new(ErrorKind::WorkFailed, format!("the notice was not delivered: {error}")))
        }
        _ => Ok(()),
    }
}

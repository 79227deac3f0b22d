//! Delivers the messages of `qlane.notices`, each to the target that it names.

use std::sync::Arc;

use anyhow::Context;

use super::{Site, Tray, exec, http, launch::Launch, mail};
use crate::{
    model::{
        Delivery, Error, ErrorKind, Header, Message, NOTICES_QUEUE, Notice, Queue, Result, Settings, Slot, Span,
        Verdict,
    },
    notice::Wording,
    store::Store,
    sys::{self, Bell, Presence, clock},
};

pub fn serve(site: &Site, queue: &Queue, tray: &Tray) {
    while let Some(delivery) = tray.next() {
        match serde_json::from_slice(&delivery.payload) {
            Ok(notice) => deliver(site, queue, tray, delivery, &notice),
            Err(error) => {
                tray.run_blocking(delivery, |_| Verdict::rejected(format!("this is not a notice: {error}")).into())
            }
        }
    }
}

fn deliver(site: &Site, queue: &Queue, tray: &Tray, mut delivery: Delivery, notice: &Notice) {
    let (target, wording) = (&notice.target, Wording::new(&notice.incident, &site.database));
    if let Some(to) = &target.email {
        let (subject, body) = wording.mail(&site.config());
        return mail::send(site, queue, tray, delivery, &mail::Letter { to: to.clone(), subject, body });
    }
    delivery.payload = wording.json();
    match &target.notify_exec {
        Some(command) => {
            // A whole line, for `read` and `cat >> FILE`.
            delivery.payload.push(b'\n');
            let launch = Launch::shell(command, target.dir.as_deref());
            exec::run(site, queue, tray, delivery.message, &launch, Some(&delivery.payload));
        }
        None => tray
            .run_blocking(delivery, |delivery| http::Client::new(&target.http_settings()).post(site, queue, delivery)),
    }
}

/// Delivers a notice from this process, without the queue, and waits for the outcome.
pub fn send_now(store: &Store, notice: &Notice) -> Result<()> {
    let (uid, config) = store.read(|tx| Ok((tx.uid()?, tx.cached()?)))?;
    let id = sys::random_id();
    let presence = Presence::announce(store.side(), id).context("cannot create a lock file")?;
    let site = Site::new(presence, store.path().to_owned(), uid);
    site.set_config(config);
    let settings = Settings { time_limit: Some(Span::seconds(30)), ..Settings::default() };
    let queue = Queue { name: NOTICES_QUEUE.to_owned(), settings, ..Queue::default() };
    let (slot, header) =
        (Slot { attempts: 1, ..Slot::default() }, Header { enqueued_at: clock::now(), ..Header::default() });
    let bell = || Bell::new().map(Arc::new).context("cannot create a pipe");
    let tray = Tray::new(Vec::new(), bell()?, bell()?, false);
    deliver(&site, &queue, &tray, Delivery { message: Message { slot, header }, payload: Vec::new() }, notice);
    Presence::forget(store.side(), id);
    match tray.collect(true).attempts.pop().map(|attempt| attempt.outcome.verdict) {
        Some(Verdict::Failed { error, .. } | Verdict::Rejected { error }) => {
            Err(Error::new(ErrorKind::WorkFailed, format!("the notice was not delivered: {error}")))
        }
        _ => Ok(()),
    }
}

//! Handlers: a delivery in, an outcome out. They run on worker threads, outside any transaction.

mod batch;
mod capture;
mod directory;
mod exec;
mod http;
mod launch;
mod mail;
mod notices;
mod stream;

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

pub use batch::SharedBatch;
pub use notices::send_now;

use crate::{
    model::{ConfigEntry, Delivery, Effects, Handler, Outcome, Queue, Result, Settings, Verdict},
    sys::Presence,
};

/// What every handler of one worker shares.
pub struct HandlerContext {
    pub presence: Arc<Presence>,
    pub database: PathBuf,
    /// Tells this database's messages from another's.
    uid: String,
    config: Mutex<Arc<[ConfigEntry]>>,
}

impl HandlerContext {
    pub fn new(presence: Presence, database: PathBuf, uid: String) -> Self {
        Self { presence: Arc::new(presence), database, uid, config: Mutex::default() }
    }

    pub fn set_config(&self, config: Arc<[ConfigEntry]>) {
        *self.config.lock().unwrap_or_else(PoisonError::into_inner) = config;
    }

    fn config(&self) -> Arc<[ConfigEntry]> {
        Arc::clone(&self.config.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Names a message to the outside world: the same on every attempt, and different from any
    /// other message's even after a restore has set the ids back.
    fn global_id(&self, delivery: &Delivery) -> String {
        format!("msg_{}_{}_{:x}", self.uid, delivery.message.id(), delivery.message.header.enqueued_at.0)
    }
}

/// Serves one queue on one thread at a time, and may keep a process or a connection between batches.
pub trait Runner: Send {
    /// Works through the batch. Whatever it leaves there goes back to the queue.
    fn run(&mut self, batch: &SharedBatch);

    /// Whether the last batch found the handler itself broken, so that the next should wait.
    fn failed_at_start(&self) -> bool {
        false
    }
}

impl<F: FnMut(&SharedBatch) + Send> Runner for F {
    fn run(&mut self, batch: &SharedBatch) {
        self(batch);
    }
}

pub fn runner(context: &Arc<HandlerContext>, queue: &Arc<Queue>) -> Box<dyn Runner> {
    let (context, queue) = (Arc::clone(context), Arc::clone(queue));
    if let Handler::Stream(command) = queue.handler() {
        return Box::new(stream::Stream::new(context, Arc::clone(&queue), command));
    }
    let mut client = http::Client::new(&queue.settings);
    Box::new(move |batch: &SharedBatch| match queue.handler() {
        Handler::Http(_) => batch.serve(|delivery| client.post(&context, &queue, delivery)),
        Handler::Email(to) => {
            while let Some(delivery) = batch.next() {
                let letter = mail::Letter::of_message(to, &queue, &delivery);
                mail::send(&context, &queue, batch, delivery, &letter);
            }
        }
        Handler::Notices => notices::serve(&context, &queue, batch),
        Handler::Directory(path) => batch.serve(|delivery| directory::write(&context, path.as_ref(), delivery)),
        Handler::Queue(target) => batch.serve(|delivery| {
            let messages = vec![(delivery.message.options_for(target), delivery.payload.clone())];
            Outcome { effects: Effects { messages, ..Effects::default() }, ..Verdict::Done.into() }
        }),
        Handler::Exec(command) => exec::serve(&context, &queue, Some(command), batch),
        _ => exec::serve(&context, &queue, None, batch),
    })
}

/// Refuses files that the handler could not use, now and not at its first message.
pub fn check_files(settings: &Settings) -> Result<()> {
    http::check_files(settings)
}

//! Handlers: a delivery in, an outcome out. They run on worker threads, outside any transaction.

mod batch;
mod context;
mod directory;
mod exec;
mod http;
mod launch;
mod mail;
mod notices;
mod pipe;
mod recording;
mod runner;
mod stream;
mod transcript;

use std::sync::Arc;

pub use batch::SharedBatch;
pub use context::HandlerContext;
pub use notices::send_now;
pub use runner::Runner;
pub use transcript::Transcripts;

use crate::model::{Effects, Handler, Outcome, Queue, Result, Settings, Verdict};

pub fn runner(context: &Arc<HandlerContext>, queue: &Arc<Queue>) -> Box<dyn Runner> {
    let context = Arc::clone(context);
    let queue = Arc::clone(queue);
    if let Handler::Stream(command) = queue.handler() {
        return Box::new(stream::Stream::new(context, Arc::clone(&queue), command));
    }
    let mut client = http::Client::new(&queue.settings);
    Box::new(move |batch: &SharedBatch| match queue.handler() {
        Handler::Http(_) => batch.serve(|delivery| client.send(&context, &queue, batch, delivery)),
        Handler::Email(to) => {
            while let Some(delivery) = batch.next() {
                let email = mail::Email::of_message(to, &queue, &delivery);
                mail::send(&context, &queue, batch, delivery, &email);
            }
        }
        Handler::Notices => notices::serve(&context, &queue, batch),
        Handler::Directory(path) => batch.serve(|delivery| directory::write(&context, batch, path.as_ref(), delivery)),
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

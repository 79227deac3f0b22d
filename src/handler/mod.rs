//! Handlers: a delivery in, an outcome out. They run on worker threads, outside any transaction.

mod batch;
mod context;
mod directory;
mod exec;
mod http;
mod launch;
mod long_output;
mod mail;
mod notices;
mod pipe;
mod recording;
mod runner;
mod spill;
mod stream;
mod transcript;

use std::{path::PathBuf, sync::Arc};

pub use batch::{Collected, SharedBatch};
pub use context::HandlerContext;
pub use notices::send_now;
pub use runner::Runner;
pub use transcript::{LineSink, Transcripts};

use crate::model::{Delivery, Effects, Handler, Outcome, Queue, Result, Settings, Verdict};

/// `None` for a service, which the pipeline runs, and for a queue that no worker serves.
pub fn runner(context: &Arc<HandlerContext>, queue: &Arc<Queue>) -> Option<Box<dyn Runner>> {
    let (context, own) = (Arc::clone(context), Arc::clone(queue));
    Some(match queue.handler() {
        Handler::None | Handler::Pull | Handler::Service => return None,
        Handler::Stream(command) => Box::new(stream::Stream::new(context, own, command)),
        Handler::Exec(_) | Handler::Commands => {
            Box::new(move |batch: &SharedBatch| exec::serve(&context, &own, own.handler().shell_command(), batch))
        }
        Handler::Http(_) => {
            let mut client = http::Client::new(&queue.settings);
            Box::new(move |batch: &SharedBatch| batch.serve(|delivery| client.send(&context, &own, batch, delivery)))
        }
        Handler::Email(to) => {
            let to = to.to_owned();
            Box::new(move |batch: &SharedBatch| {
                while let Some(delivery) = batch.next() {
                    let email = mail::Email::of_message(&to, &own, &delivery);
                    mail::send(&context, &own, batch, delivery, &email);
                }
            })
        }
        Handler::Notices => Box::new(move |batch: &SharedBatch| notices::serve(&context, &own, batch)),
        Handler::Directory(path) => {
            let path = PathBuf::from(path);
            Box::new(move |batch: &SharedBatch| {
                batch.serve(|delivery| directory::write(&context, batch, &path, delivery))
            })
        }
        Handler::Queue(target) => {
            let target = target.to_owned();
            Box::new(move |batch: &SharedBatch| batch.serve(|delivery| forward(delivery, &target)))
        }
    })
}

fn forward(delivery: &Delivery, target: &str) -> Outcome {
    let messages = vec![(delivery.message.options_for(target), delivery.payload.clone())];
    Outcome { effects: Effects { messages, ..Effects::default() }, ..Verdict::Done.into() }
}

/// Refuses files that the handler could not use, now and not at its first message.
pub fn check_files(settings: &Settings) -> Result<()> {
    http::check_files(settings)
}

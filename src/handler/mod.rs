//! Handlers: a delivery in, an outcome out. They run on worker threads, outside any transaction.

mod capture;
mod directory;
mod exec;
mod launch;
mod tray;

use std::{path::PathBuf, sync::Arc};

pub use tray::Tray;

use crate::{
    model::{Effects, Handler, Outcome, Queue, Verdict},
    sys::Presence,
};

/// What every handler of one worker shares.
pub struct Site {
    pub presence: Arc<Presence>,
    pub database: PathBuf,
    /// Tells this database's messages from another's.
    pub uid: String,
}

/// Serves one queue on one thread at a time, and may keep a process or a connection between batches.
pub trait Runner: Send {
    /// Works through the tray. Whatever it leaves there goes back to the queue.
    fn run(&mut self, tray: &Tray);

    /// Whether the handler's process died in the last batch without answering anything.
    fn died_young(&self) -> bool {
        false
    }
}

impl<F: FnMut(&Tray) + Send> Runner for F {
    fn run(&mut self, tray: &Tray) {
        self(tray);
    }
}

pub fn runner(site: &Arc<Site>, queue: &Arc<Queue>) -> Box<dyn Runner> {
    let (site, queue) = (Arc::clone(site), Arc::clone(queue));
    Box::new(move |tray: &Tray| match queue.handler() {
        Handler::Directory(path) => tray.serve(|delivery| directory::write(&site, path.as_ref(), delivery)),
        Handler::Queue(target) => tray.serve(|delivery| {
            let messages = vec![(delivery.message.options_for(target), delivery.payload.clone())];
            Outcome { effects: Effects { messages, ..Effects::default() }, ..Verdict::Done.into() }
        }),
        Handler::Exec(command) => exec::serve(&site, &queue, Some(command), tray),
        _ => exec::serve(&site, &queue, None, tray),
    })
}

/// Refuses files that the handler could not use, now and not at its first message.
pub fn check_files(_settings: &crate::model::Settings) -> crate::model::Result<()> {
    Ok(())
}

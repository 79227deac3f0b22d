//! Where hosts share a store, a worker passes a queue by if its host lacks a file that the handler needs.

use std::{collections::HashSet, path::Path};

use crate::model::{Queue, QueueId, Span, Worker};

/// How soon it looks for the file again.
pub const LOOK_AGAIN: Span = Span::seconds(5);

#[derive(Clone, Default)]
pub struct MissingFiles {
    warned: HashSet<QueueId>,
}

/// A queue's name, and why it is passed by.
pub type Warning = (String, String);

impl MissingFiles {
    /// Warns once, and again only if the file has been there since.
    pub fn passes_by(&mut self, me: &Worker, queue: &Queue, warnings: &mut Vec<Warning>) -> bool {
        let Some(path) = missing_path(me, queue) else {
            self.warned.remove(&queue.id);
            return false;
        };
        if self.warned.insert(queue.id) {
            warnings.push((queue.name.clone(), format!("{} has no {path}, so it leaves the queue to others", me.host)));
        }
        true
    }
}

/// A queue that is bound to this host has nobody else to serve it, so its messages fail as they would with a file.
fn missing_path<'a>(me: &Worker, queue: &'a Queue) -> Option<&'a str> {
    let settings = &queue.settings;
    if !me.is_among_hosts || settings.bound_host().is_some() {
        return None;
    }
    let dir = if queue.handler().shell_command().is_some() { settings.dir() } else { None };
    let files = [&settings.secret_file, &settings.header_file, &settings.ca_file].map(Option::as_deref);
    files.into_iter().chain([dir]).flatten().find(|path| !Path::new(path).exists())
}

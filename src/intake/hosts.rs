//! Keeps what uses one host's files on that host. A store that only one host can use ignores all this.

use crate::{
    model::{Error, Handler, Host, Options, Queue, Result, Settings},
    store::Tx,
    sys::user,
};

/// This host's name, if the store is one that others share.
pub fn here(tx: &Tx) -> Option<&'static str> {
    tx.address().is_shared_by_hosts().then(user::host_label)
}

/// The binding that something starts with if it uses this host's files.
pub fn this_one(tx: &Tx) -> Option<Host> {
    here(tx).map(|name| Host::Named(name.to_owned()))
}

/// The other host that something is bound to, if there is one.
pub fn elsewhere<'a>(tx: &Tx, binding: Option<&'a Host>) -> Option<&'a str> {
    binding?.other_than(here(tx)?)
}

/// Binds a queue that uses this host's files, unless someone has chosen its host.
pub fn bind(tx: &Tx, settings: Settings) -> Settings {
    if settings.host.is_none() && matches!(settings.handler(), Handler::Commands | Handler::Directory(_)) {
        return Settings { host: this_one(tx), ..settings };
    }
    settings
}

/// How to start a worker that would serve the queue.
pub fn worker_command(tx: &Tx, queue: &Queue) -> String {
    match elsewhere(tx, queue.settings.host.as_ref()) {
        Some(host) => format!("`qlane run-workers` on {host}"),
        None => "`qlane run-workers`".to_owned(),
    }
}

/// Refuses a command that would run on another host although its queue was not named. A schedule was checked when it
/// was added, and any host may fire it.
pub(super) fn check_command(tx: &Tx, queue: &Queue, options: &Options) -> Result<()> {
    let is_firing = options.schedule.as_ref().is_some_and(|mark| mark.run.is_none());
    if options.command.is_none() || options.queue.is_some() || is_firing {
        return Ok(());
    }
    let Some(host) = elsewhere(tx, queue.settings.host.as_ref()) else { return Ok(()) };
    let name = &queue.name;
    Err(Error::conflict(format!("queue '{name}' runs its commands on {host}, and this is {}", user::host_label()))
        .hint(format!(
            "give this host a queue, with `qlane queue add NAME --commands` and then -q NAME; \
             or let any host run them, with `qlane queue set {name} --host any`"
        )))
}

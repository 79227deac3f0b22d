//! HTTP in: a request is verified, handed to `intake`, and answered once it is on disk.
//!
//! One thread runs every connection. The store is used on threads of its own, so nothing here waits for a lock.

mod answer;
mod connections;
mod doors;
mod guests;
mod log;
mod reader;
mod routes;
mod tls;
mod verify;
mod writer;

use std::{net::TcpListener, sync::Arc, time::Duration};

use anyhow::Context;
use sd_notify::NotifyState;
pub use tls::Certificate;

use self::{doors::Doors, routes::Routes, writer::Writer};
use crate::{
    model::{Error, QueueId, Result, Scheme},
    store::Store,
    sys::{self, net, signals, systemd::Notifier},
};

pub struct Options {
    pub certificate: Option<Certificate>,
    /// Something in front of the server encrypts what reaches it from other hosts.
    pub is_behind_tls_proxy: bool,
    pub has_metrics: bool,
    /// Is told which queues have got messages, once their senders have been answered.
    pub after_storing: fn(&Store, &[QueueId]),
}

/// Serves until it is asked to stop. `announce` is given the URL once requests can come.
pub fn run(
    store: Store,
    listener: TcpListener,
    options: Options,
    announce: impl FnOnce(&str) -> Result<()>,
) -> Result<()> {
    let address = listener.local_addr().context("cannot listen")?;
    let is_exposed =
        options.certificate.is_none() && !options.is_behind_tls_proxy && !address.ip().to_canonical().is_loopback();
    let open = store.read(doors::open_queues)?;
    if let Some(queue) = open.values().find(|queue| is_exposed && queue.settings.accept == Some(Scheme::Token)) {
        return Err(Error::usage(format!("the token of queue '{}' would reach {address} unencrypted", queue.name))
            .hint("give --tls-cert and --tls-key, or --behind-tls-proxy if a proxy ends TLS"));
    }
    if open.is_empty() {
        log::warn("no queue takes requests yet; see --accept in `qlane queue add --help`");
    }
    let stop_requests = signals::stop_requests().context("cannot catch signals")?;
    let (doors, reader) = (Doors::start(store.address())?, reader::Reader::start(store.address())?);
    let (writer, writing) = Writer::start(store.address(), options.after_storing)?;
    drop(store);

    let (stop, stopping) = tokio::sync::watch::channel(false);
    let routes = Arc::new(Routes::new(doors, reader, writer, stopping.clone(), is_exposed, options.has_metrics));
    let systemd = Notifier::from_environment();
    announce(&format!("http{}://{address}", if options.certificate.is_some() { "s" } else { "" }))?;
    systemd.send(NotifyState::Ready);
    let watch = move || {
        while stop_requests.reset() == 0 && !writing.has_failed() {
            sys::wait_for([Some(std::os::fd::AsFd::as_fd(&stop_requests))], None, Duration::from_millis(500));
        }
        systemd.send(NotifyState::Stopping);
        signals::stop_catching();
        stop.send_replace(true);
        writing
    };
    let watcher = std::thread::Builder::new().spawn(watch).context("cannot start a thread")?;
    let runtime = net::runtime().context("cannot start the server")?;
    runtime.block_on(connections::serve(listener, options.certificate, routes, stopping)).context("cannot listen")?;
    drop(runtime);
    watcher.join().map_err(|_| Error::system("the server stopped"))?.finish()
}

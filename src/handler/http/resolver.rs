//! Remembers where a host is. ureq looks it up on a new thread for every request, even for one that
//! goes over an open connection.

use std::{
    io,
    sync::{Mutex, PoisonError, mpsc},
    time::{Duration, Instant},
};

use ureq::{
    config::Config,
    http::{Uri, uri::Authority},
    unversioned::{
        resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver},
        transport::{self, NextTimeout},
    },
};

use crate::sys::Shortage;

const CACHE_FOR: Duration = Duration::from_secs(10);

#[derive(Debug, Default)]
pub struct CachingResolver(Mutex<Option<Lookup>>);

#[derive(Debug)]
struct Lookup {
    host: Option<Authority>,
    at: Instant,
    addresses: ResolvedSocketAddrs,
}

impl Resolver for CachingResolver {
    fn resolve(&self, uri: &Uri, config: &Config, timeout: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let mut cached = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match &*cached {
            Some(Lookup { host, at, addresses }) if host.as_ref() == uri.authority() && at.elapsed() < CACHE_FOR => {
                Ok(addresses.clone())
            }
            _ => {
                let addresses = look_up(uri, config, timeout)?;
                *cached =
                    Some(Lookup { host: uri.authority().cloned(), at: Instant::now(), addresses: addresses.clone() });
                Ok(addresses)
            }
        }
    }
}

/// Looks a host up on a thread, so that the time limit holds. ureq would do the same, but panics if it gets no thread.
fn look_up(uri: &Uri, config: &Config, timeout: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
    let (uri, config) = (uri.clone(), config.clone());
    let (sender, receiver) = mpsc::channel();
    let unlimited = NextTimeout { after: transport::time::Duration::NotHappening, ..timeout };
    let resolve = move || {
        let short_before = Shortage::probe();
        let found = DefaultResolver::default().resolve(&uri, &config, unlimited);
        let _ = sender.send(found.map_err(|error| short_before.or_else(Shortage::probe).map_or(error, as_error)));
    };
    if let Err(error) = std::thread::Builder::new().spawn(resolve) {
        return Err(Shortage::behind_spawn(&error).map_or(error.into(), as_error));
    }
    receiver.recv_timeout(*timeout.after).unwrap_or(Err(ureq::Error::Timeout(timeout.reason)))
}

fn as_error(shortage: Shortage) -> ureq::Error {
    ureq::Error::Io(io::Error::other(shortage))
}

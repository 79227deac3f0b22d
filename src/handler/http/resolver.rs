//! Remembers where a host is. ureq looks it up on a new thread for every request, even for one that
//! goes over an open connection.

use std::{
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use ureq::{
    config::Config,
    http::{Uri, uri::Authority},
    unversioned::{
        resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver},
        transport::NextTimeout,
    },
};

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
                let addresses = DefaultResolver::default().resolve(uri, config, timeout)?;
                *cached =
                    Some(Lookup { host: uri.authority().cloned(), at: Instant::now(), addresses: addresses.clone() });
                Ok(addresses)
            }
        }
    }
}

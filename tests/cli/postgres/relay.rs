//! A link to a test's server that can fail as a network does.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use crate::cluster::Cluster;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Up,
    /// Nothing passes, and neither end is told.
    Down,
    /// The answers are lost from the request that has this text on, and the client's connection is closed.
    DeafFrom(&'static str),
    /// Goes down just before this text, in the middle of a request.
    DownAt(&'static str),
    /// Closes the connection in place of confirming the first commit after an answer with this text, and is then up.
    LosesCommitAfter(&'static str),
}

pub struct Relay {
    port: u16,
    link: Arc<Mutex<Link>>,
}

impl Relay {
    pub fn to(cluster: &Cluster) -> Self {
        Self::from(TcpListener::bind("127.0.0.1:0").unwrap(), cluster)
    }

    pub fn from(listener: TcpListener, cluster: &Cluster) -> Self {
        let relay = Self { port: listener.local_addr().unwrap().port(), link: Arc::new(Mutex::new(Link::Up)) };
        let (port, link) = (cluster.port, Arc::clone(&relay.link));
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(("127.0.0.1", port)) else { continue };
                for (from, to) in [(&client, &server), (&server, &client)] {
                    let (from, to, link) = (from.try_clone().unwrap(), to.try_clone().unwrap(), Arc::clone(&link));
                    thread::spawn(move || carry(from, to, &link));
                }
            }
        });
        relay
    }

    pub fn url(&self) -> String {
        format!("postgres://app@127.0.0.1:{}/app?sslmode=disable", self.port)
    }

    pub fn link(&self) -> Link {
        *self.link.lock().unwrap()
    }

    pub fn set(&self, link: Link) {
        *self.link.lock().unwrap() = link;
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.set(Link::Up);
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, link: &Mutex<Link>) {
    to.set_nodelay(true).ok();
    let mut buffer = vec![0; 1 << 16];
    let (mut is_deaf, mut loses_commit) = (false, false);
    loop {
        let length = from.read(&mut buffer).unwrap_or(0);
        let mut bytes = &buffer[..length];
        let find = |text: &str| bytes.windows(text.len()).position(|window| window == text.as_bytes());
        let state = *link.lock().unwrap();
        match state {
            Link::DeafFrom(text) if find(text).is_some() => {
                is_deaf = true;
                from.shutdown(Shutdown::Write).ok();
            }
            Link::DownAt(text) => {
                if let Some(place) = find(text) {
                    to.write_all(&bytes[..place]).ok();
                    bytes = &bytes[place..];
                    *link.lock().unwrap() = Link::Down;
                }
            }
            Link::LosesCommitAfter(text) => {
                loses_commit |= find(text).is_some();
                if loses_commit && find("COMMIT").is_some() {
                    *link.lock().unwrap() = Link::Up;
                    to.shutdown(Shutdown::Both).ok();
                    return;
                }
            }
            _ => {}
        }
        while *link.lock().unwrap() == Link::Down {
            thread::sleep(Duration::from_millis(10));
        }
        if length == 0 || to.write_all(bytes).is_err() {
            // A server that saw the connection close might not finish what it was sent.
            if !is_deaf {
                to.shutdown(Shutdown::Write).ok();
            }
            return;
        }
    }
}

//! A loopback HTTP server that follows a script and keeps what it was sent.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

use super::tls::{self, Socket};

#[derive(Clone)]
pub enum Reply {
    /// These bytes, on a connection that stays open.
    Send(String),
    /// These bytes, and then the connection is closed.
    Last(String),
    /// Closes with the body unread, which makes the kernel send a reset.
    Reset,
    /// These bytes, and then a reset.
    Early(String),
}

/// `head` is the status code, and perhaps header lines after it.
pub fn reply(head: &str, body: &str) -> Reply {
    let (code, headers) = head.split_at(3);
    Reply::Send(format!(
        "HTTP/1.1 {code} Whatever{}\r\nContent-Length: {}\r\n\r\n{body}",
        headers.replace('\n', "\r\n"),
        body.len()
    ))
}

pub fn hang() -> Reply {
    Reply::Send(String::new())
}

#[derive(Clone, Debug)]
pub struct Request {
    /// Counted from 0.
    pub connection: usize,
    pub line: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    /// Every value of that name, between commas.
    pub fn header(&self, name: &str) -> String {
        let values = self.headers.iter().filter(|(own, _)| own == name).map(|(_, value)| value.as_str());
        values.collect::<Vec<_>>().join(",")
    }
}

#[derive(Default)]
struct State {
    script: VecDeque<Reply>,
    requests: Vec<Request>,
    closed: usize,
}

pub struct Web {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Web {
    /// Past the end of its script it answers 200.
    pub fn new(script: impl Into<VecDeque<Reply>>) -> Self {
        Self::start(None, script.into())
    }

    pub fn with_certificate(certificate: &'static str) -> Self {
        Self::start(Some(certificate), VecDeque::new())
    }

    pub fn start(certificate: Option<&'static str>, script: VecDeque<Reply>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("{}://{}/hook", certificate.map_or("http", |_| "https"), listener.local_addr().unwrap());
        let state = Arc::new(Mutex::new(State { script, ..State::default() }));
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            for (connection, socket) in listener.incoming().flatten().enumerate() {
                let state = Arc::clone(&shared);
                // A reset would discard a reply that still waited to be sent.
                socket.set_nodelay(true).ok();
                thread::spawn(move || {
                    let socket: Box<dyn Socket> = match certificate {
                        Some(certificate) => tls::accept(socket, certificate),
                        None => Box::new(socket),
                    };
                    serve(socket, connection, &state).ok();
                    state.lock().unwrap().closed += 1;
                });
            }
        });
        Self { url, state }
    }

    /// The host and the port.
    pub fn address(&self) -> &str {
        self.url.split('/').nth(2).unwrap()
    }

    pub fn requests(&self) -> Vec<Request> {
        self.state.lock().unwrap().requests.clone()
    }

    pub fn closed_connections(&self) -> usize {
        self.state.lock().unwrap().closed
    }
}

fn serve(socket: Box<dyn Socket>, connection: usize, state: &Mutex<State>) -> io::Result<()> {
    // A byte at a time, so that the body stays in the socket until it is asked for.
    let mut socket = BufReader::with_capacity(1, socket);
    loop {
        let mut lines = socket.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let Some(line) = lines.next() else { return Ok(()) };
        let split = |line: String| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()));
        let mut request = Request { connection, line, headers: lines.filter_map(split).collect(), body: Vec::new() };
        let next = state.lock().unwrap().script.pop_front().unwrap_or_else(|| reply("200", ""));
        let length = request.header("content-length").parse().unwrap_or(0);
        request.body.resize(if matches!(next, Reply::Reset | Reply::Early(_)) { length.min(1) } else { length }, 0);
        socket.read_exact(&mut request.body)?;
        state.lock().unwrap().requests.push(request);
        match next {
            Reply::Send(bytes) => socket.get_mut().write_all(bytes.as_bytes())?,
            Reply::Last(bytes) | Reply::Early(bytes) => return socket.get_mut().write_all(bytes.as_bytes()),
            Reply::Reset => return Ok(()),
        }
    }
}

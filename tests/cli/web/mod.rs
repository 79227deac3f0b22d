//! `qlane serve`, and destinations that go away.

mod limits;
mod outages;
mod running;
mod senders;
mod tokens;

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
};

use serde_json::Value;

use crate::support::{Process, RECORD, Sandbox, until};

const TOKEN: &str = "0123456789abcdef0123456789abcdef";
const BEARER: &str = "Authorization: Bearer 0123456789abcdef0123456789abcdef";

struct Server {
    process: Process,
    url: String,
}

struct Answer {
    status: u16,
    /// In lower case.
    headers: String,
    body: String,
}

/// With the queue `in`.
fn accepting(scheme: &str, secret: &str, settings: &str) -> Sandbox {
    let s = Sandbox::new();
    s.write("secret", format!("{secret}\n"));
    let handler = crate::support::quote(RECORD);
    s.ok(&format!("queue add in --exec {handler} --accept {scheme} --accept-secret-file secret {settings}"));
    s
}

impl Server {
    fn start(s: &Sandbox, flags: &str) -> Self {
        let listen = if flags.contains("--listen") { "" } else { "--listen 127.0.0.1:0" };
        let process = s.spawn(&format!("serve {listen} {flags}"));
        until("it listens", || process.stdout().ends_with('\n'));
        Self { url: process.stdout().trim().replace("0.0.0.0", "127.0.0.1"), process }
    }

    /// Sends the head of a request whose body has this length.
    fn begin(&self, line: &str, headers: &[&str], length: usize) -> TcpStream {
        let mut socket = self.connect();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        socket
            .write_all(format!("{line} HTTP/1.1\r\nHost: x\r\n{headers}Content-Length: {length}\r\n\r\n").as_bytes())
            .unwrap();
        socket
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(self.url.rsplit('/').next().unwrap()).unwrap()
    }

    fn call(&self, line: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Answer {
        let mut socket = self.begin(line, headers, body.as_ref().len());
        socket.write_all(body.as_ref()).unwrap();
        Answer::read(&socket)
    }

    fn post(&self, headers: &[&str], body: impl AsRef<[u8]>) -> Answer {
        self.call("POST /queues/in", headers, body)
    }
}

impl Answer {
    fn read(socket: &TcpStream) -> Self {
        let mut reader = BufReader::new(socket);
        let lines: Vec<_> = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let headers = lines[1..].join("\n").to_lowercase();
        let length = headers.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut body = String::new();
        reader.take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
        Self { status: lines[0][9..12].parse().unwrap(), headers, body }
    }

    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

#[test]
fn the_manual_is_true() {
    let s = Sandbox::new();
    if ["curl", "openssl"].iter().all(|program| crate::manual::has_program(&s, program)) {
        crate::manual::run_blocks(&s, "docs/webhooks.md");
    }
}

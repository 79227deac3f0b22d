//! The client's side of SMTP (RFC 5321), for one mail.
//!
//! lettre's transport is not used: it has no time limit for a whole attempt, and up to 0.11.23 it takes a
//! reply without text, such as a bare `250`, for a failure.

use std::{
    fmt,
    io::{self, BufRead, BufReader, Read, Write},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use lettre::Message;

use crate::model::text::shorten;

const MAX_REPLY_BYTES: u64 = 100_000;

#[derive(Debug)]
pub struct Reply {
    pub code: u16,
    lines: Vec<String>,
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(shorten(&format!("{} {}", self.code, self.lines.join(" ")), 1000).trim_end())
    }
}

#[derive(Debug)]
pub enum Failure {
    /// The server gave another answer than the one that lets the mail go on.
    Reply(Reply),
    /// The server lacks what this mail needs. The text names the next step.
    Unsupported(&'static str),
    Io(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// The first digit of the reply that a command must get.
#[derive(Clone, Copy)]
enum Expect {
    Done = 2,
    More = 3,
}

pub struct Session<S> {
    stream: BufReader<S>,
    /// The lines of the last answer to EHLO, after its greeting.
    extensions: Vec<String>,
}

impl<S: Read + Write> Session<S> {
    pub fn new(stream: S) -> Self {
        Self { stream: BufReader::new(stream), extensions: Vec::new() }
    }

    pub fn await_greeting(&mut self) -> Result<(), Failure> {
        self.reply(Expect::Done).map(drop)
    }

    pub fn hello(&mut self, name: &str) -> Result<(), Failure> {
        self.extensions = self.command(&format!("EHLO {name}"), Expect::Done)?.lines.into_iter().skip(1).collect();
        Ok(())
    }

    /// Returns the stream, ready for the handshake. Whatever was read ahead in the clear is dropped.
    pub fn start_tls(mut self) -> Result<S, Failure> {
        if !self.offers("STARTTLS", None) {
            return Err(Failure::Unsupported("it does not offer STARTTLS; check smtp.port and smtp.tls"));
        }
        self.command("STARTTLS", Expect::Done)?;
        Ok(self.stream.into_inner())
    }

    pub fn log_in(&mut self, user: &str, password: &str) -> Result<(), Failure> {
        if self.offers("AUTH", Some("PLAIN")) {
            let login = BASE64_STANDARD.encode(format!("\0{user}\0{password}"));
            self.command(&format!("AUTH PLAIN {login}"), Expect::Done)?;
        } else if self.offers("AUTH", Some("LOGIN")) {
            self.command("AUTH LOGIN", Expect::More)?;
            self.command(&BASE64_STANDARD.encode(user), Expect::More)?;
            self.command(&BASE64_STANDARD.encode(password), Expect::Done)?;
        } else {
            return Err(Failure::Unsupported(
                "it offers neither AUTH PLAIN nor LOGIN; check smtp.port, or unset smtp.user",
            ));
        }
        Ok(())
    }

    /// Returns the reply with which the server took the mail.
    pub fn send(&mut self, mail: &Message) -> Result<Reply, Failure> {
        let (envelope, text) = (mail.envelope(), mail.formatted());
        // All else is encoded, so only the part of an address before its @ can be outside ASCII.
        let parameters = if text.is_ascii() {
            ""
        } else if self.offers("SMTPUTF8", None) {
            " SMTPUTF8 BODY=8BITMIME"
        } else {
            return Err(Failure::Unsupported("it does not offer SMTPUTF8; use addresses with only ASCII before the @"));
        };
        let sender = envelope.from().map(ToString::to_string).unwrap_or_default();
        self.command(&format!("MAIL FROM:<{sender}>{parameters}"), Expect::Done)?;
        for recipient in envelope.to() {
            self.command(&format!("RCPT TO:<{recipient}>"), Expect::Done)?;
        }
        self.command("DATA", Expect::More)?;
        self.write(&as_data(&text))?;
        self.reply(Expect::Done)
    }

    /// The goodbye is not awaited, since it cannot change what became of the mail.
    pub fn quit(mut self) {
        let _ = self.write(b"QUIT\r\n");
    }

    fn offers(&self, keyword: &str, parameter: Option<&str>) -> bool {
        self.extensions.iter().any(|line| {
            let mut words = line.split([' ', '=']);
            words.next().is_some_and(|word| word.eq_ignore_ascii_case(keyword))
                && parameter.is_none_or(|parameter| words.any(|word| word.eq_ignore_ascii_case(parameter)))
        })
    }

    fn command(&mut self, line: &str, expect: Expect) -> Result<Reply, Failure> {
        self.write(format!("{line}\r\n").as_bytes())?;
        self.reply(expect)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.get_mut().write_all(bytes)?;
        self.stream.get_mut().flush()
    }

    fn reply(&mut self, expect: Expect) -> Result<Reply, Failure> {
        let reply = read_reply(&mut self.stream)?;
        if reply.code / 100 == expect as u16 { Ok(reply) } else { Err(Failure::Reply(reply)) }
    }
}

fn read_reply(stream: &mut impl BufRead) -> io::Result<Reply> {
    let mut stream = stream.take(MAX_REPLY_BYTES);
    let mut lines = Vec::new();
    loop {
        let mut line = Vec::new();
        stream.read_until(b'\n', &mut line)?;
        if !line.ends_with(b"\n") {
            return Err(io::Error::other(if stream.limit() == 0 { "its answer is too long" } else { "it hung up" }));
        }
        let line = String::from_utf8_lossy(line.trim_ascii_end());
        let not_smtp =
            || io::Error::other(format!("'{}' is not SMTP; check smtp.port", shorten(&line, 60).escape_debug()));
        let (code, rest) = line.split_at_checked(3).ok_or_else(not_smtp)?;
        let code = code.parse().map_err(|_| not_smtp())?;
        match rest.split_at_checked(1) {
            Some(("-", text)) => lines.push(text.to_owned()),
            _ if rest.is_empty() || rest.starts_with(' ') => {
                lines.push(rest.trim_start().to_owned());
                return Ok(Reply { code, lines });
            }
            _ => return Err(not_smtp()),
        }
    }
}

/// A line with one dot ends the text, so a dot that starts any other line is doubled. `text` ends with CRLF.
fn as_data(text: &[u8]) -> Vec<u8> {
    let mut data = Vec::with_capacity(text.len() + 3);
    for line in text.split_inclusive(|byte| *byte == b'\n') {
        if line.starts_with(b".") {
            data.push(b'.');
        }
        data.extend_from_slice(line);
    }
    data.extend_from_slice(b".\r\n");
    data
}

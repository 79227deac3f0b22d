//! A loopback SMTP server that follows a script and keeps what it was sent.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::{
    handlers::tls::{self, Socket},
    support::Sandbox,
};

/// In a script: hang up instead of answering.
pub const DROP: &str = "";

#[derive(Clone, Debug, Default)]
pub struct Mail {
    pub helo: String,
    pub sender: String,
    pub recipients: Vec<String>,
    /// The user and the password, with a space between.
    pub login: Option<String>,
    pub is_encrypted: bool,
    /// Headers and body, with plain line feeds.
    pub text: String,
}

impl Mail {
    /// Every value of that name, between commas.
    pub fn header(&self, name: &str) -> String {
        let head = self.text.split("\n\n").next().unwrap().replace("\n ", " ");
        head.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).collect::<Vec<_>>().join(",")
    }

    /// As a mail reader would show it.
    pub fn body(&self) -> String {
        let raw = self.text.split_once("\n\n").unwrap().1;
        let bytes = match self.header("Content-Transfer-Encoding").as_str() {
            "base64" => BASE64_STANDARD.decode(raw.replace('\n', "")).unwrap(),
            "quoted-printable" => {
                let joined = raw.replace("=\n", "");
                let mut parts = joined.split('=');
                let first = parts.next().unwrap().bytes();
                let decode =
                    |part: &str| [&[u8::from_str_radix(&part[..2], 16).unwrap()], &part.as_bytes()[2..]].concat();
                first.chain(parts.flat_map(decode)).collect()
            }
            _ => raw.into(),
        };
        String::from_utf8(bytes).unwrap().replace("\r\n", "\n")
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Security {
    None,
    /// With the certificate of this name.
    Starttls(&'static str),
    Tls(&'static str),
}

#[derive(Default)]
struct State {
    script: VecDeque<&'static str>,
    mails: Vec<Mail>,
    verbs: Vec<String>,
}

pub struct Smtp(Arc<Mutex<State>>);

impl Smtp {
    pub fn plain(s: &Sandbox, script: &[&'static str]) -> Self {
        let smtp = Self::start(s, Security::None, script);
        s.ok("config set smtp.tls none");
        smtp
    }

    /// Becomes the sandbox's mail server. The script has the answer to each mail; past its end that is 250.
    pub fn start(s: &Sandbox, security: Security, script: &[&'static str]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        s.ok("config set smtp.host 127.0.0.1");
        s.ok(&format!("config set smtp.port {}", listener.local_addr().unwrap().port()));
        let state = Arc::new(Mutex::new(State { script: script.iter().copied().collect(), ..State::default() }));
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                serve(Box::new(socket), security, &shared).ok();
            }
        });
        Self(state)
    }

    /// Those that it refused, too.
    pub fn mails(&self) -> Vec<Mail> {
        self.0.lock().unwrap().mails.clone()
    }

    pub fn has_received(&self, verb: &str) -> bool {
        self.0.lock().unwrap().verbs.iter().any(|received| received == verb)
    }
}

fn serve(mut socket: Box<dyn Socket>, security: Security, state: &Mutex<State>) -> io::Result<()> {
    let mut mail = Mail::default();
    if let Security::Tls(certificate) = security {
        (socket, mail.is_encrypted) = (tls::accept(socket, certificate), true);
    }
    let mut socket = BufReader::new(socket);
    let say = |socket: &mut BufReader<Box<dyn Socket>>, text: &str| {
        socket.get_mut().write_all(format!("{text}\r\n").as_bytes())
    };
    say(&mut socket, "220 ready")?;
    while let Some(line) = read_line(&mut socket) {
        let verb = line.split(' ').next().unwrap();
        state.lock().unwrap().verbs.push(verb.to_owned());
        if let Some(name) = line.strip_prefix("EHLO ") {
            mail.helo = name.to_owned();
        }
        let address = || line.split(['<', '>']).nth(1).unwrap().to_owned();
        let answer = match (verb, security) {
            ("EHLO", Security::Starttls(_)) if !mail.is_encrypted => "250-hello\r\n250 STARTTLS",
            ("EHLO", _) => "250-hello\r\n250 AUTH PLAIN",
            ("STARTTLS", Security::Starttls(certificate)) => {
                say(&mut socket, "220 go ahead")?;
                (socket, mail.is_encrypted) = (BufReader::new(tls::accept(socket.into_inner(), certificate)), true);
                continue;
            }
            ("AUTH", _) => {
                let login = BASE64_STANDARD.decode(line.rsplit(' ').next().unwrap()).unwrap();
                mail.login = Some(String::from_utf8(login).unwrap()[1..].replace('\0', " "));
                if mail.login.as_ref().is_some_and(|login| login.ends_with(" wrong")) {
                    "535 no"
                } else {
                    "235 welcome"
                }
            }
            ("MAIL", _) => {
                mail.sender = address();
                "250 ok"
            }
            ("RCPT", _) => {
                mail.recipients.push(address());
                "250 ok"
            }
            ("DATA", _) => {
                say(&mut socket, "354 go ahead")?;
                let lines = std::iter::from_fn(|| read_line(&mut socket)).take_while(|line| line != ".");
                mail.text = lines.map(|line| line.strip_prefix('.').unwrap_or(&line).to_owned() + "\n").collect();
                let mut state = state.lock().unwrap();
                state.mails.push(mail.clone());
                state.script.pop_front().unwrap_or("250 queued")
            }
            ("QUIT", _) => return say(&mut socket, "221 bye"),
            _ => "502 not here",
        };
        if answer == DROP {
            break;
        }
        say(&mut socket, answer)?;
    }
    Ok(())
}

fn read_line(socket: &mut impl BufRead) -> Option<String> {
    socket.lines().next()?.ok()
}

//! Colour, width, notes and questions. Nothing here fails or panics when stderr is closed.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::OnceLock,
};

use crate::model::{Error, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Bad,
    Caution,
    Good,
    Quiet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

impl Stream {
    pub fn is_terminal(self) -> bool {
        if self == Self::Out { io::stdout().is_terminal() } else { io::stderr().is_terminal() }
    }

    pub fn has_colour(self) -> bool {
        static ANSWERS: [OnceLock<bool>; 2] = [OnceLock::new(), OnceLock::new()];
        *ANSWERS[self as usize].get_or_init(|| {
            let variable = |name| std::env::var_os(name).unwrap_or_default();
            self.is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
        })
    }

    pub fn paint(self, tone: Option<Tone>, text: &str) -> String {
        if !self.has_colour() {
            return text.to_owned();
        }
        let code = match tone {
            None => return text.to_owned(),
            Some(Tone::Bad) => 31,
            Some(Tone::Caution) => 33,
            Some(Tone::Good) => 32,
            Some(Tone::Quiet) => 2,
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}

/// The width that tables must fit: the terminal's, or else `COLUMNS`.
pub fn width() -> Option<usize> {
    let measured = rustix::termios::tcgetwinsize(io::stdout()).ok().map(|size| usize::from(size.ws_col));
    measured
        .filter(|width| *width > 0)
        .or_else(|| std::env::var("COLUMNS").ok()?.parse().ok().filter(|width| *width > 0))
}

pub fn to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

fn labelled(tone: Tone, label: &str, message: impl Display) {
    to_stderr(&format!("{} {}\n", Stream::Err.paint(Some(tone), label), text::escape(&message.to_string())));
}

pub fn note(message: impl Display) {
    to_stderr(&format!("{}\n", text::escape(&message.to_string())));
}

pub fn warn(message: impl Display) {
    labelled(Tone::Caution, "warning:", message);
}

pub fn hint(message: impl Display) {
    labelled(Tone::Quiet, "hint:", message);
}

/// Prints an error and its hint. An error without a message has been reported in some other way.
pub fn report(error: &Error) {
    let message = error.message();
    if !message.is_empty() {
        labelled(Tone::Bad, "error:", message);
    }
    if let Some(text) = &error.hint {
        hint(text);
    }
}

/// Whether a person is there to answer a question.
pub fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

pub fn ask(question: &str) -> bool {
    to_stderr(&format!("{} [y/N] ", text::escape(question)));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok() && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

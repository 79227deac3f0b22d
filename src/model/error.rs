//! Errors carry a kind, which decides the exit code, and a hint that says what to run next.

use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Outside the user's input: I/O, or a foreign file.
    System,
    /// The file is damaged, so trying again cannot help.
    Damaged,
    Usage,
    NotFound,
    Conflict,
    /// The conflict that `--if-not-exists` forgives.
    Exists,
    /// Work failed, or is stuck behind a failure.
    WorkFailed,
    /// A timeout passed, or there was nothing to do it with.
    DidNotHappen,
    Locked,
    /// An application's file is locked, and not the queue's own.
    SourceLocked,
    /// The reader of stdout went away.
    StdoutClosed,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub hint: Option<String>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: None }
    }

    pub fn system(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::System, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::NotFound, message)
    }

    pub fn conflict(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Conflict, message)
    }

    /// "No such thing", with the nearest of the `known` names or else the command that lists them.
    pub fn unknown<S: AsRef<str>>(noun: &str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let hint = match nearest(name, known) {
            Some(near) => format!("did you mean '{near}'?"),
            None => format!("see what exists with `qlane {noun} list`"),
        };
        Self::not_found(format!("there is no {noun} '{}'", super::text::shorten(name, 140))).hint(hint)
    }

    pub fn exists(noun: &str, name: &str) -> Self {
        Self::new(ErrorKind::Exists, format!("{noun} '{name}' exists already"))
            .hint(format!("change it with `qlane {noun} set {name}`, or pass --if-not-exists"))
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Says where the error happened, such as a file and line.
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// Like [`Self::at`], for a place in the input, which has no bearing on other errors.
    pub fn refused_at(self, place: impl fmt::Display) -> Self {
        if self.is_refusal() { self.at(place) } else { self }
    }

    /// Names the line of the input that was refused.
    pub fn on_line(self, line: u64) -> Self {
        self.refused_at(format_args!("line {line}"))
    }

    /// Whether the input was at fault, so that trying the same again cannot help.
    pub fn is_refusal(&self) -> bool {
        matches!(self.kind, ErrorKind::Usage | ErrorKind::NotFound | ErrorKind::Conflict | ErrorKind::Exists)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Error {}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::system(format!("{error:#}"))
    }
}

/// The candidate that `name` is most likely a mistyping of.
pub fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    let name = super::text::shorten(name, 200).to_lowercase();
    // `billing` may be meant as `subscriber.billing`.
    let score = |candidate: String| match candidate.split_once('.') {
        Some((_, rest)) if rest == name => 1.0,
        _ => strsim::jaro_winkler(&name, &candidate),
    };
    candidates
        .into_iter()
        .map(|candidate| (score(candidate.as_ref().to_lowercase()), candidate))
        .filter(|(score, _)| *score > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate.as_ref().to_owned())
}

//! An error has a kind, which decides the exit code; a chain of causes; and a hint that says what to run next.

use std::fmt::{self, Debug, Display};

use anyhow::anyhow;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Something outside the user's input went wrong, such as I/O.
    System,
    /// The store contradicts itself, so trying again cannot help.
    Damaged,
    /// A stored record is intact, but this version cannot decode it.
    Undecodable,
    Usage,
    NotFound,
    Conflict,
    /// The conflict that `--if-not-exists` forgives.
    Exists,
    /// Work failed, or is stuck behind a failure.
    WorkFailed,
    /// A timeout passed, or there was nothing to act on.
    DidNotHappen,
    /// Another process held the store's write lock for too long.
    Locked,
    /// The store's server cannot be reached just now.
    Unreachable,
    /// An application's own database is locked.
    SourceLocked,
    /// A write collided with another, and was rolled back. `Store::write` runs it again.
    Contended,
    /// The reader of stdout went away.
    StdoutClosed,
}

#[derive(Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub hint: Option<String>,
    /// What went wrong, outermost first. The causes keep their types.
    chain: anyhow::Error,
    /// The line of the input that was refused.
    line: Option<u64>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::caused_by(kind, anyhow::Error::msg(message.into()))
    }

    pub fn caused_by(kind: ErrorKind, cause: impl Into<anyhow::Error>) -> Self {
        Self { kind, hint: None, chain: cause.into(), line: None }
    }

    pub fn system(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::System, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    /// A write has waited for a store's lock for as long as it may.
    pub fn locked(store: impl std::fmt::Display, waited: std::time::Duration) -> Self {
        Self::new(ErrorKind::Locked, format!("{store} stayed locked for {}", super::Span::from(waited)))
            .hint("another process is writing to it; try again, or raise --lock-timeout")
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

    /// `record` names what was read, as in "schedule 'backup'".
    pub fn undecodable(record: impl Display, cause: impl Into<anyhow::Error>) -> Self {
        Self::caused_by(ErrorKind::Undecodable, cause).at(format_args!("cannot decode the stored {record}")).hint(
            "if a newer qlane wrote it, upgrade this one; if it was changed by hand, undo that or restore a backup",
        )
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Adds where the error happened, or what was being done, in front of the message.
    pub fn at(mut self, place: impl Display) -> Self {
        if let Some(line) = self.line.take() {
            self.chain = self.chain.context(format!("line {line}"));
        }
        self.chain = self.chain.context(place.to_string());
        self
    }

    /// Names a place in the input. Errors that are not the input's fault stay as they are.
    pub fn refused_at(self, place: impl Display) -> Self {
        if self.is_refusal() { self.at(place) } else { self }
    }

    /// Names the line of the input that was refused.
    pub fn on_line(mut self, line: u64) -> Self {
        if self.is_refusal() {
            self.line.get_or_insert(line);
        }
        self
    }

    /// Names the file that was refused, together with the line if that is known.
    pub fn in_file(mut self, name: impl Display) -> Self {
        match self.line.take() {
            Some(line) => self.at(format_args!("{name}, line {line}")),
            None => self.refused_at(name),
        }
    }

    /// Adds what follows from the error at the end of the message, as in "nothing was stored".
    pub fn with_consequence(mut self, consequence: &'static str) -> Self {
        self.chain = anyhow!(WithConsequence { error: self.chain, consequence });
        self
    }

    /// For work that takes no input but the store. Whatever is missing or refused there is damage.
    pub fn blame_store(mut self) -> Self {
        if !self.is_refusal() {
            return self;
        }
        self.kind = ErrorKind::Damaged;
        self.at("the database is damaged").hint("run `qlane db check`; `qlane db restore` brings back a backup")
    }

    /// For work that takes no input but the store, and that will be tried again.
    pub fn ignore_unless_damage<T: Default>(self) -> Result<T> {
        let error = self.blame_store();
        if error.is_permanent() { Err(error) } else { Ok(T::default()) }
    }

    /// The whole chain on one line, without the hint.
    pub fn message(&self) -> String {
        match self.line {
            Some(line) => format!("line {line}: {:#}", self.chain),
            None => format!("{:#}", self.chain),
        }
    }

    /// The innermost cause, with its own type.
    pub fn root_cause(&self) -> &(dyn std::error::Error + 'static) {
        self.chain.root_cause()
    }

    /// Whether the input was at fault, so that trying the same again cannot help.
    pub fn is_refusal(&self) -> bool {
        matches!(self.kind, ErrorKind::Usage | ErrorKind::NotFound | ErrorKind::Conflict | ErrorKind::Exists)
    }

    /// Whether the same is likely to work later.
    pub fn is_transient(&self) -> bool {
        matches!(self.kind, ErrorKind::Locked | ErrorKind::Unreachable | ErrorKind::SourceLocked | ErrorKind::Contended)
    }

    /// Whether what is stored is at fault, so that a worker must not keep trying.
    pub fn is_permanent(&self) -> bool {
        matches!(self.kind, ErrorKind::Damaged | ErrorKind::Undecodable)
    }
}

#[derive(Debug)]
struct WithConsequence {
    error: anyhow::Error,
    consequence: &'static str,
}

impl Display for WithConsequence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:#}; {}", self.error, self.consequence)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.hint {
            Some(hint) => write!(f, "{}; {hint}", self.message()),
            None => f.write_str(&self.message()),
        }
    }
}

/// Lets `?` pass on any error that has been given context with anyhow.
impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::caused_by(ErrorKind::System, error)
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

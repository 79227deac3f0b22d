//! Which parts of an argument of `qlane each` are placeholders, and what those make of a record.

use super::{
    Command, Error, Result,
    fields::{self, KeyError},
    text,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Record(Part),
    Field(String),
    /// The value from one `:::` group, counting from 0.
    Value(usize, Part),
    /// The record's place in the input, from 1.
    Number,
    /// The number of the thread, which is known only once the command starts.
    Slot,
}

/// The parts of a path that GNU parallel has placeholders for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    WithoutExtension,
    FileName,
    Directory,
    Stem,
}

const BUILT_IN: [(&str, Placeholder); 7] = [
    ("{}", Placeholder::Record(Part::Whole)),
    ("{.}", Placeholder::Record(Part::WithoutExtension)),
    ("{/}", Placeholder::Record(Part::FileName)),
    ("{//}", Placeholder::Record(Part::Directory)),
    ("{/.}", Placeholder::Record(Part::Stem)),
    ("{#}", Placeholder::Number),
    (Command::THREAD_MARK, Placeholder::Slot),
];

/// What counts as a placeholder. All other text stays as it is.
#[derive(Clone, Copy, Debug)]
pub enum Syntax<'a> {
    /// Those of GNU parallel.
    Lines,
    /// `{1}`, `{2.}` and so on too, for `:::` groups.
    Groups,
    /// `{NAME}` too. The first record tells an oddly named field from text such as `{print $1}`.
    Fields { first_record: &'a [u8] },
    /// `-I TEXT`.
    Only(&'a [u8]),
}

impl Syntax<'_> {
    /// The placeholder that starts at this position of an argument, with its length.
    pub fn placeholder_at(self, arg: &[u8], position: usize) -> Option<(Placeholder, usize)> {
        let (before, rest) = arg.split_at(position);
        if let Self::Only(text) = self {
            return rest.starts_with(text).then_some((Placeholder::Record(Part::Whole), text.len()));
        }
        if let Some((text, placeholder)) = BUILT_IN.iter().find(|(text, _)| rest.starts_with(text.as_bytes())) {
            return Some((placeholder.clone(), text.len()));
        }
        // `${NAME}` is a shell's variable.
        let name = braced(rest).filter(|_| !before.ends_with(b"$"))?;
        let first_record = match self {
            Self::Fields { first_record } => first_record,
            Self::Groups => return numbered(name).map(|value| (value, name.len() + 2)),
            Self::Lines | Self::Only(_) => return None,
        };
        let is_field = is_plain_name(name) || fields::json_field(first_record, name).is_ok();
        is_field.then(|| (Placeholder::Field(name.to_owned()), name.len() + 2))
    }
}

/// The text between a brace at the start and its partner.
fn braced(text: &[u8]) -> Option<&str> {
    let inside = text.strip_prefix(b"{")?;
    let end = inside.iter().position(|byte| b"{}".contains(byte)).filter(|end| inside[*end] == b'}')?;
    std::str::from_utf8(&inside[..end]).ok()
}

/// Whether it can only be meant as a field, so that it is an error if a record has none of that name.
fn is_plain_name(name: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    name.split(['.', ' ']).all(is_word) || numbered(name).is_some()
}

/// GNU parallel's `{1}`, `{1.}`, `{2/}` and so on.
fn numbered(name: &str) -> Option<Placeholder> {
    let (digits, suffix) = name.split_at(name.find(|c: char| !c.is_ascii_digit()).unwrap_or(name.len()));
    let index = digits.parse::<usize>().ok()?.checked_sub(1)?;
    BUILT_IN.iter().find_map(|(text, placeholder)| match placeholder {
        Placeholder::Record(part) if text[1..text.len() - 1] == *suffix => Some(Placeholder::Value(index, *part)),
        _ => None,
    })
}

/// A `{NAME}` in an argument for lines, which stays text though it looks as if it was meant as a field.
pub fn lookalike(arg: &[u8]) -> Option<&str> {
    let mut starts = (0..arg.len()).filter(|at| !arg[..*at].last().is_some_and(|before| b"${%".contains(before)));
    starts.find_map(|at| braced(&arg[at..]).filter(|name| is_plain_name(name) && !name.contains(' ')))
}

impl Part {
    pub fn of(self, path: &[u8]) -> &[u8] {
        let file_name = path.rsplit(|byte| *byte == b'/').next().unwrap_or(path);
        let extension = file_name.iter().rposition(|byte| *byte == b'.').map_or(0, |dot| file_name.len() - dot);
        match self {
            Self::Whole => path,
            Self::WithoutExtension => &path[..path.len() - extension],
            Self::FileName => file_name,
            Self::Stem => &file_name[..file_name.len() - extension],
            Self::Directory => directory(path),
        }
    }
}

/// As `dirname` gives it.
fn directory(path: &[u8]) -> &[u8] {
    let length_without_slashes = |path: &[u8]| path.iter().rposition(|byte| *byte != b'/').map_or(0, |last| last + 1);
    let last_slash = path[..length_without_slashes(path)].iter().rposition(|byte| *byte == b'/');
    match last_slash.map_or(0, |slash| length_without_slashes(&path[..slash])) {
        0 if path.starts_with(b"/") => b"/",
        0 => b".",
        length => &path[..length],
    }
}

pub fn field(record: &[u8], name: &str) -> Result<String> {
    fields::json_field(record, name).map_err(|error| {
        let (problem, near) = match error {
            KeyError::Missing { problem, near } => (problem, near),
            KeyError::Unreadable(problem) => (problem, None),
        };
        let hint = match near {
            Some(near) => format!("did you mean {{{near}}}?"),
            None => "correct the record or the placeholder; with -I TEXT, every brace is text".to_owned(),
        };
        let problem = problem.replace("the payload", "it");
        Error::usage(format!("{{{}}} cannot be filled in: {problem}", text::shorten(name, 40))).hint(hint)
    })
}

pub fn nul_refusal() -> Error {
    Error::usage("it has a NUL byte, which no argument can hold")
        .hint("give -0 if NULs end the records, or --encoding for UTF-16")
}

//! The command of `qlane each`: arguments with placeholders, which a record fills in.
//!
//! A record only ever becomes part of one argument, so the only way for it to become code is through a program that
//! reads an argument as code. Those places are refused.

use std::{
    ffi::OsString,
    os::unix::ffi::{OsStrExt, OsStringExt},
};

use super::{
    Error, OsText, Result,
    fields::{self, KeyError},
    interpreters::{self, Code},
    text,
};

/// Linux starts no program with a longer argument.
const MAX_ARGUMENT: usize = (128 << 10) - 1;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Byte(u8),
    Record,
    Field(String),
}

impl Piece {
    fn field(&self) -> Option<&str> {
        match self {
            Self::Field(name) => Some(name),
            Self::Byte(_) | Self::Record => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct CommandTemplate {
    args: Vec<Vec<Piece>>,
    has_fields: bool,
}

fn has_placeholder(arg: &[Piece]) -> bool {
    arg.iter().any(|piece| !matches!(piece, Piece::Byte(_)))
}

/// The text between a brace at the start and its partner.
fn braced(text: &[u8]) -> Option<&str> {
    let inside = text.strip_prefix(b"{")?;
    let end = inside.iter().position(|byte| b"{}".contains(byte)).filter(|end| inside[*end] == b'}')?;
    std::str::from_utf8(&inside[..end]).ok()
}

fn parse(mut arg: &[u8], has_fields: bool) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let Some(&first) = arg.first() {
        let (piece, length) = match braced(arg) {
            _ if arg.starts_with(b"{{") || arg.starts_with(b"}}") => (Piece::Byte(first), 2),
            Some("") => (Piece::Record, 2),
            Some(name) if has_fields => (Piece::Field(name.to_owned()), name.len() + 2),
            _ => (Piece::Byte(first), 1),
        };
        pieces.push(piece);
        arg = &arg[length..];
    }
    pieces
}

impl CommandTemplate {
    /// Without `has_fields`, `{NAME}` is text like any other.
    pub fn parse(words: &[OsString], has_fields: bool) -> Result<Self> {
        let mut args: Vec<_> = words.iter().map(|word| parse(word.as_bytes(), has_fields)).collect();
        let mut words: Vec<_> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
        if args.first().is_none_or(Vec::is_empty) {
            return Err(Error::usage("the program's name is empty").hint("write `-- PROGRAM ARG...`"));
        }
        if !args.iter().any(|arg| has_placeholder(arg)) {
            args.push(vec![Piece::Record]);
            words.push("{}".to_owned());
        }
        if interpreters::programs(&words).into_iter().any(|index| has_placeholder(&args[index])) {
            return Err(Error::usage("a placeholder in the program's name would let a record choose what runs")
                .hint(r#"if that is meant, write `sh -c '"$1"' _ {}`"#));
        }
        let template = Self { args, has_fields };
        let Some(code) = template.record_as_code(&words) else { return Ok(template) };
        match template.args[code.index].iter().find_map(Piece::field) {
            Some(name) if words[code.index].contains(&format!("${{{name}}}")) => Err(code
                .refusal()
                .hint(format!("{{{name}}} is a field here; for the shell's variable, write ${{{{{name}}}}}"))),
            _ => Err(code.refusal()),
        }
    }

    /// The first of these words that is code, and that a record has a part in.
    fn record_as_code(&self, words: &[String]) -> Option<Code> {
        interpreters::code_arguments(words).into_iter().find(|code| has_placeholder(&self.args[code.index]))
    }

    /// A `{NAME}` that stays text, though it looks as if it was meant as a placeholder.
    pub fn lookalike(words: &[OsString]) -> Option<String> {
        let is_name =
            |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_./#%".contains(c));
        let in_word = |word: &OsString| {
            let bytes = word.as_bytes();
            let mut starts =
                (0..bytes.len()).filter(|at| !bytes[..*at].last().is_some_and(|before| b"${%".contains(before)));
            starts.find_map(|at| braced(&bytes[at..]).filter(is_name).map(|name| format!("{{{name}}}")))
        };
        words.iter().find_map(in_word)
    }

    pub fn fill(&self, record: &[u8]) -> Result<Vec<OsText>> {
        // A JSON string stands for its text, as it does in a field.
        let text = if self.has_fields { serde_json::from_slice::<String>(record).ok() } else { None };
        let whole = text.as_ref().map_or(record, String::as_bytes);
        let filled = self.args.iter().map(|arg| fill(arg, record, whole)).collect::<Result<Vec<_>>>()?;
        self.check_options(&filled)?;
        Ok(filled)
    }

    /// A record can also be an option that brings code with it, as `-oProxyCommand=...` is in `ssh {} uptime`.
    fn check_options(&self, filled: &[OsText]) -> Result<()> {
        let is_option = |arg: &OsText| arg.as_os_str().as_bytes().starts_with(b"-");
        if !self.args.iter().zip(filled).any(|(arg, text)| has_placeholder(arg) && is_option(text)) {
            return Ok(());
        }
        let words: Vec<_> = filled.iter().map(OsText::lossy).collect();
        match self.record_as_code(&words) {
            Some(code) => {
                Err(Error::usage(format!("{} would take it for an option, and run it as code", code.program))
                    .hint("write `--` before the placeholder, or ./{} for a file"))
            }
            None => Ok(()),
        }
    }
}

/// `whole` is what `{}` stands for.
fn fill(arg: &[Piece], record: &[u8], whole: &[u8]) -> Result<OsText> {
    let mut bytes = Vec::new();
    for piece in arg {
        match piece {
            Piece::Byte(byte) => bytes.push(*byte),
            Piece::Record => bytes.extend_from_slice(whole),
            Piece::Field(name) => bytes.extend(field(record, name)?.bytes()),
        }
        if bytes.len() > MAX_ARGUMENT {
            return Err(Error::usage("it makes an argument of more than 128 KiB, with which no program can start")
                .hint("use `qlane enqueue --from` and an --exec handler, which gets a record on stdin"));
        }
    }
    if bytes.contains(&0) {
        return Err(Error::usage("it has a NUL byte, which no argument can hold")
            .hint("give -0 if NULs end the records, or --encoding for UTF-16"));
    }
    Ok(OsString::from_vec(bytes).into())
}

fn field(record: &[u8], name: &str) -> Result<String> {
    fields::json_field(record, name).map_err(|error| {
        let (problem, near) = match error {
            KeyError::Missing { problem, near } => (problem, near),
            KeyError::Unreadable(problem) => (problem, None),
        };
        let hint = match near {
            Some(near) => format!("did you mean {{{near}}}?"),
            None => "correct the record or the placeholder; a brace that is only text is written {{ or }}".to_owned(),
        };
        let problem = problem.replace("the payload", "it");
        Error::usage(format!("{{{}}} cannot be filled in: {problem}", text::shorten(name, 40))).hint(hint)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(line: &str, record: &str) -> Result<Vec<String>> {
        let words: Vec<_> = shlex::split(line).unwrap().into_iter().map(OsString::from).collect();
        let args = CommandTemplate::parse(&words, record.starts_with('{'))?.fill(record.as_bytes())?;
        Ok(args.iter().map(OsText::lossy).collect())
    }

    #[test]
    fn a_record_fills_each_placeholder_once() {
        for (line, record, expected) in [
            ("cp {} {}.bak", "a {} b", &["cp", "a {} b", "a {} b.bak"][..]),
            ("awk '{print $1}'", "x", &["awk", "{print $1}", "x"]),
            ("echo {{}} {{{}}} { }", "x", &["echo", "{}", "{x}", "{", "}"]),
            ("ssh {Host} uptime", r#"{"host":"{n}","n":1}"#, &["ssh", "{n}", "uptime"]),
            ("echo {a.b} {a}", r#"{"a":{"b":7}}"#, &["echo", "7", r#"{"b":7}"#]),
            ("sh -c 'echo \"${1}\"' _", "$(x)", &["sh", "-c", "echo \"${1}\"", "_", "$(x)"]),
            ("bash script.sh -c {}", "x", &["bash", "script.sh", "-c", "x"]),
            ("grep -c {} file", "x", &["grep", "-c", "x", "file"]),
            ("python3 tool.py -c {}", "x", &["python3", "tool.py", "-c", "x"]),
        ] {
            assert_eq!(filled(line, record).unwrap(), expected, "{line}");
        }
    }

    #[test]
    fn a_record_is_refused_wherever_it_would_be_code() {
        for line in [
            "{}",
            "./{} x",
            "sh -c",
            "sh -c 'echo {}'",
            "/bin/bash -euo pipefail -c -- 'echo {}'",
            "bash -c -x 'echo {}'",
            "sudo -u web env A=1 dash -lc 'echo {}'",
            "busybox ash -c 'echo {}'",
            "fish --command='echo {}'",
            "su web -c 'echo {}'",
            "flock /tmp/lock -c 'echo {}'",
            "ssh -p 22 host gzip {}",
            "ssh host gzip",
            "python3.12 -u -c 'print({})'",
            "perl -lne 'print {}'",
            "node --eval 'f({})'",
            "env -S 'echo {}'",
            "watch ls {}",
        ] {
            assert!(filled(line, "x").is_err(), "{line}");
        }
    }
}

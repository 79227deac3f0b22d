//! The command of `qlane each`: arguments with placeholders, which a record fills in.
//!
//! A record only ever becomes part of one argument, so the only way for it to become code is through a program that
//! reads an argument as code. Those places are refused.

use std::{
    ffi::OsString,
    os::unix::ffi::{OsStrExt, OsStringExt},
};

use super::{
    Command, Error, OsText, Result,
    interpreters::{self, Code},
    placeholders::{self, Part, Placeholder, Syntax},
};

/// Linux starts no program with a longer argument.
const MAX_ARGUMENT: usize = (128 << 10) - 1;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Byte(u8),
    Placeholder(Placeholder),
}

#[derive(Clone, Debug)]
pub struct CommandTemplate {
    args: Vec<Vec<Piece>>,
    dir: OsText,
    /// A record that is a JSON string stands for its text, as a field does.
    is_json: bool,
}

/// Whether a record has a say in the argument. The numbers of `{#}` and `{%}` are harmless anywhere.
fn takes_record(arg: &[Piece]) -> bool {
    arg.iter().any(|piece| matches!(piece, Piece::Placeholder(Placeholder::Record(_) | Placeholder::Field(_))))
}

fn parse(arg: &[u8], syntax: Syntax) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut position = 0;
    while let Some(&byte) = arg.get(position) {
        let (piece, length) = match syntax.placeholder_at(arg, position) {
            Some((placeholder, length)) => (Piece::Placeholder(placeholder), length),
            None => (Piece::Byte(byte), 1),
        };
        pieces.push(piece);
        position += length.max(1);
    }
    pieces
}

impl CommandTemplate {
    pub fn parse(command: &Command, syntax: Syntax, is_json: bool) -> Result<Self> {
        let mut args: Vec<_> = command.args.iter().map(|word| parse(word.as_os_str().as_bytes(), syntax)).collect();
        let mut words: Vec<_> = command.args.iter().map(OsText::lossy).collect();
        if args.first().is_none_or(Vec::is_empty) {
            return Err(Error::usage("the program's name is empty").hint("write `-- PROGRAM ARG...`"));
        }
        if args.iter().flatten().all(|piece| matches!(piece, Piece::Byte(_))) {
            args.push(vec![Piece::Placeholder(Placeholder::Record(Part::Whole))]);
            words.push("{}".to_owned());
        }
        if interpreters::programs(&words).into_iter().any(|index| takes_record(&args[index])) {
            return Err(Error::usage("a placeholder in the program's name would let a record choose what runs")
                .hint(r#"if that is meant, write `sh -c '"$1"' _ {}`"#));
        }
        let template = Self { args, dir: command.dir.clone(), is_json };
        template.record_as_code(&words).map_or(Ok(template), |code| Err(code.refusal()))
    }

    /// The first of these words that is code, and that a record has a part in.
    fn record_as_code(&self, words: &[String]) -> Option<Code> {
        interpreters::code_arguments(words).into_iter().find(|code| takes_record(&self.args[code.index]))
    }

    /// `number` is the record's place in the input, from 1.
    pub fn fill(&self, record: &[u8], number: u64) -> Result<Command> {
        let text = if self.is_json { serde_json::from_slice::<String>(record).ok() } else { None };
        let whole = text.as_ref().map_or(record, String::as_bytes);
        let is_structured = self.is_json && text.is_none();
        let mut command = Command::new(Vec::new(), self.dir.clone());
        for (index, arg) in self.args.iter().enumerate() {
            let mut bytes = Vec::new();
            for piece in arg {
                match piece {
                    Piece::Byte(byte) => bytes.push(*byte),
                    Piece::Placeholder(Placeholder::Record(part)) if *part != Part::Whole && is_structured => {
                        return Err(Error::usage("{.}, {/}, {//} and {/.} take a path, and this record is JSON")
                            .hint("pass a field as {NAME}, or give the paths as lines"));
                    }
                    Piece::Placeholder(Placeholder::Record(part)) => bytes.extend_from_slice(part.of(whole)),
                    Piece::Placeholder(Placeholder::Field(name)) => {
                        bytes.extend(placeholders::field(record, name)?.bytes())
                    }
                    Piece::Placeholder(Placeholder::Number) => bytes.extend(number.to_string().bytes()),
                    Piece::Placeholder(Placeholder::Slot) => {
                        command.thread_marks.push((index, bytes.len()));
                        bytes.extend(Command::THREAD_MARK.bytes());
                    }
                }
                if bytes.len() > MAX_ARGUMENT {
                    return Err(Error::usage(
                        "it makes an argument of more than 128 KiB, with which no program can start",
                    )
                    .hint("use `qlane enqueue --from` and an --exec handler, which gets a record on stdin"));
                }
            }
            if bytes.contains(&0) {
                return Err(Error::usage("it has a NUL byte, which no argument can hold")
                    .hint("give -0 if NULs end the records, or --encoding for UTF-16"));
            }
            command.args.push(OsString::from_vec(bytes).into());
        }
        self.check_options(&command.args)?;
        Ok(command)
    }

    /// A record can also be an option that brings code with it, as `-oProxyCommand=...` is in `ssh {} uptime`.
    fn check_options(&self, filled: &[OsText]) -> Result<()> {
        let is_option = |arg: &OsText| arg.as_os_str().as_bytes().starts_with(b"-");
        if !self.args.iter().zip(filled).any(|(arg, text)| takes_record(arg) && is_option(text)) {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(line: &str, record: &str) -> Result<Vec<String>> {
        let command = Command::new(shlex::split(line).unwrap().into_iter().map(OsText::from).collect(), ".".into());
        let is_json = record.starts_with('{');
        let syntax = if is_json { Syntax::Fields { first_record: record.as_bytes() } } else { Syntax::Lines };
        let filled = CommandTemplate::parse(&command, syntax, is_json)?.fill(record.as_bytes(), 7)?;
        Ok(filled.on_thread(12).args.iter().map(OsText::lossy).collect())
    }

    #[test]
    fn a_record_fills_each_placeholder_once() {
        for (line, record, expected) in [
            ("cp {} {}.bak", "a {} b", &["cp", "a {} b", "a {} b.bak"][..]),
            ("awk '{print $1}'", "x", &["awk", "{print $1}", "x"]),
            ("echo {{}} {{.Id}} { }", "x", &["echo", "{x}", "{{.Id}}", "{", "}"]),
            ("echo {#} {%}-{}-{%}", "a{%}", &["echo", "7", "12-a{%}-12"]),
            ("sh -c 'echo {#}'", "x", &["sh", "-c", "echo 7"]),
            ("echo ${a} {a,b} {.a}", r#"{"a":1}"#, &["echo", "${a}", "{a,b}", "{.a}", r#"{"a":1}"#]),
            (r#"echo '{"x":{"y":{a}}}' '{b (€)}'"#, r#"{"a":1,"b (€)":2}"#, &["echo", r#"{"x":{"y":1}}"#, "2"]),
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

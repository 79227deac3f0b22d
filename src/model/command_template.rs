//! The command of `qlane each`: arguments with placeholders, which a record fills in.
//!
//! A value only ever becomes part of one argument, so the only way for it to become code is through a program that
//! reads an argument as code. Those places are refused.

use std::{
    ffi::OsString,
    os::unix::ffi::{OsStrExt, OsStringExt},
};

use super::{
    Command, Error, OsText, Result, interpreters,
    placeholders::{self, Part, Placeholder, Syntax},
    records,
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
    records: RecordKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Text,
    /// A record that is a JSON string stands for its text, as a field does.
    Json,
    /// A value from each of so many `:::` groups.
    Values(usize),
}

/// Whether a record has a say in the argument. The numbers of `{#}` and `{%}` are harmless anywhere.
fn takes_record(arg: &[Piece]) -> bool {
    arg.iter()
        .any(|piece| !matches!(piece, Piece::Byte(_) | Piece::Placeholder(Placeholder::Number | Placeholder::Slot)))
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
    pub fn parse(command: &Command, syntax: Syntax, records: RecordKind) -> Result<Self> {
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
        for piece in args.iter().flatten() {
            if let (Piece::Placeholder(Placeholder::Value(index, _)), RecordKind::Values(groups)) = (piece, records)
                && *index >= groups
            {
                let number = index + 1;
                return Err(Error::usage(format!("there is no group {number} for {{{number}}}"))
                    .hint("add a `:::` group, or give -I TEXT, with which every brace is text"));
            }
        }
        let code = interpreters::code_arguments(&words).into_iter().find(|code| takes_record(&args[code.index]));
        code.map_or(Ok(Self { args, dir: command.dir.clone(), records }), |code| Err(code.refusal()))
    }

    /// A word with a placeholder is repeated for each record. `number` is the command's place, from 1.
    pub fn fill(&self, records: &[&[u8]], number: u64) -> Result<Command> {
        let mut filling = Filling { command: Command::new(Vec::new(), self.dir.clone()), word: Vec::new() };
        let mut is_from_record = Vec::new();
        for arg in &self.args {
            let takes_record = takes_record(arg);
            for record in records.iter().take(if takes_record { usize::MAX } else { 1 }) {
                arg.iter().try_for_each(|piece| self.add_piece(&mut filling, piece, record, number))?;
                filling.end_word()?;
            }
            is_from_record.resize(filling.command.args.len(), takes_record);
        }
        self.check_for_code(&filling.command.args, &is_from_record)?;
        Ok(filling.command)
    }

    fn add_piece(&self, filling: &mut Filling, piece: &Piece, record: &[u8], number: u64) -> Result<()> {
        let placeholder = match piece {
            Piece::Byte(byte) => return filling.add(&[*byte]),
            Piece::Placeholder(placeholder) => placeholder,
        };
        let values = || record.split(|byte| *byte == records::BETWEEN_VALUES);
        match (placeholder, self.records) {
            (Placeholder::Record(part), RecordKind::Text) => filling.add(part.of(record)),
            (Placeholder::Record(part), RecordKind::Json) => match serde_json::from_slice::<String>(record) {
                Ok(text) => filling.add(part.of(text.as_bytes())),
                Err(_) if *part == Part::Whole => filling.add(record),
                Err(_) => Err(Error::usage("{.}, {/}, {//} and {/.} take a path, and this record is JSON")
                    .hint("pass a field as {NAME}, or give the paths as lines")),
            },
            (Placeholder::Record(part), RecordKind::Values(_)) => {
                values().enumerate().try_for_each(|(index, value)| {
                    if index > 0 {
                        filling.end_word()?;
                    }
                    filling.add(part.of(value))
                })
            }
            (Placeholder::Value(index, part), _) => filling.add(part.of(values().nth(*index).unwrap_or_default())),
            (Placeholder::Field(name), _) => filling.add(placeholders::field(record, name)?.as_bytes()),
            (Placeholder::Number, _) => filling.add(number.to_string().as_bytes()),
            (Placeholder::Slot, _) => {
                filling.command.thread_marks.push((filling.command.args.len(), filling.word.len()));
                filling.add(Command::THREAD_MARK.as_bytes())
            }
        }
    }

    /// A record can be an option that brings code with it, as `-oProxyCommand=...` is in `ssh {} uptime`. And a second
    /// word in one placeholder's place can be code, as in `ssh {}`.
    fn check_for_code(&self, filled: &[OsText], is_from_record: &[bool]) -> Result<()> {
        let is_option =
            |(arg, is_from_record): (&OsText, &bool)| *is_from_record && arg.as_os_str().as_bytes().starts_with(b"-");
        let has_option = filled.iter().zip(is_from_record).any(is_option);
        if !has_option && filled.len() == self.args.len() {
            return Ok(());
        }
        let words: Vec<_> = filled.iter().map(OsText::lossy).collect();
        match interpreters::code_arguments(&words).into_iter().find(|code| is_from_record[code.index]) {
            Some(code) if has_option => {
                Err(Error::usage(format!("{} would take it for an option, and run it as code", code.program))
                    .hint("write `--` before the placeholder, or ./{} for a file"))
            }
            Some(code) => Err(code.refusal()),
            None => Ok(()),
        }
    }
}

/// A command so far, and the argument that is being made.
struct Filling {
    command: Command,
    word: Vec<u8>,
}

impl Filling {
    fn add(&mut self, bytes: &[u8]) -> Result<()> {
        if self.word.len() + bytes.len() > MAX_ARGUMENT {
            return Err(Error::usage("it makes an argument of more than 128 KiB, with which no program can start")
                .hint("use `qlane enqueue --from` and an --exec handler, which gets a record on stdin"));
        }
        self.word.extend_from_slice(bytes);
        Ok(())
    }

    fn end_word(&mut self) -> Result<()> {
        if self.word.contains(&0) {
            return Err(placeholders::nul_refusal());
        }
        self.command.args.push(OsString::from_vec(std::mem::take(&mut self.word)).into());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(line: &str, record: &str) -> Result<Vec<String>> {
        let command = Command::new(shlex::split(line).unwrap().into_iter().map(OsText::from).collect(), ".".into());
        let is_json = record.starts_with('{');
        let syntax = if is_json { Syntax::Fields { first_record: record.as_bytes() } } else { Syntax::Lines };
        let kind = if is_json { RecordKind::Json } else { RecordKind::Text };
        let filled = CommandTemplate::parse(&command, syntax, kind)?.fill(&[record.as_bytes()], 7)?;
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

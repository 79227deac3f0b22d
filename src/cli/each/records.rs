//! Reads the records, and makes commands of them.

use std::{io::Read, os::unix::ffi::OsStrExt, path::PathBuf, sync::OnceLock};

use super::{Args, groups::Groups};
use crate::{
    cli::{paths, prelude::*},
    engine::each::{DoneRecords, Job},
    input::{self, Charset, Format, Visit},
    intake::Spool,
    model::{
        Command, CommandTemplate, RecordKind, is_default,
        placeholders::{self, Syntax},
        records,
    },
    output::progress::Progress,
    store::Store,
};

/// `-n` takes fewer records once their arguments come to this, which every system can start a program with.
const MAX_COMMAND: usize = 128 << 10;

/// Turns input into records, and records into commands.
pub struct Reader {
    /// With its placeholders.
    command: Command,
    /// Where records have fields, it is made from the first.
    template: OnceLock<CommandTemplate>,
    origin: Origin,
    path: PathBuf,
    pub per_command: usize,
}

enum Origin {
    Text(input::Options),
    NulSeparated,
    Groups(Groups),
}

pub enum Input {
    /// Every record has been checked, and is stored with its place.
    Whole(Spool),
    /// It may never end.
    Stream(Box<dyn Read + Send>),
}

/// What the input comes to, a step at a time.
pub enum Step {
    Run(Job),
    /// `--resume` has left a record out.
    Skip,
}

impl Reader {
    /// Checks the command and the flags, and reads nothing yet.
    pub fn new(args: &Args, command: Command, groups: Option<Groups>) -> Result<Self> {
        let origin = match groups {
            Some(_) if args.null || !is_default(&args.file) || args.from.as_os_str() != "-" => {
                return Err(Error::usage("with :::, no file is read").hint("leave out --from, -0 and the format"));
            }
            Some(groups) => Origin::Groups(groups),
            None if args.null && !is_default(&args.file) => {
                return Err(
                    Error::usage("the records of -0 are bytes, and have no format").hint("leave one of them out")
                );
            }
            None if args.null => Origin::NulSeparated,
            None => {
                let mut options = args.file.options(&args.from, Format::Lines)?;
                if options.format == Format::Lines {
                    // A line is often a file's name, which only its exact bytes find.
                    options.charset.get_or_insert(Charset::Unmarked);
                }
                Origin::Text(options)
            }
        };
        let kind = match &origin {
            Origin::Text(options) if options.format != Format::Lines => RecordKind::Json,
            Origin::Text(_) | Origin::NulSeparated => RecordKind::Text,
            Origin::Groups(groups) => RecordKind::Values(groups.count()),
        };
        let template = match (&args.placeholder, kind) {
            (Some(text), _) => CommandTemplate::parse(&command, Syntax::Only(text.as_bytes()), kind)?.into(),
            (None, RecordKind::Json) => OnceLock::new(),
            (None, RecordKind::Values(_)) => CommandTemplate::parse(&command, Syntax::Groups, kind)?.into(),
            (None, RecordKind::Text) => {
                let template = CommandTemplate::parse(&command, Syntax::Lines, kind)?;
                if let Some(name) = args.args.iter().find_map(|arg| placeholders::lookalike(arg.as_bytes())) {
                    output::warn(format!(
                        "{{{name}}} stays as it is, since lines have no fields; for a table, give --format csv"
                    ));
                }
                template.into()
            }
        };
        Ok(Self { command, template, origin, path: args.from.clone(), per_command: args.max_args as usize })
    }

    /// A file or a table is read and checked now, so that a mistake in it runs nothing.
    pub fn open(&self, store: &Store) -> Result<Input> {
        let has_lines = match &self.origin {
            Origin::Groups(_) => return Ok(Input::Stream(Box::new(std::io::empty()))),
            Origin::Text(options) => [Format::Lines, Format::Jsonl].contains(&options.format),
            Origin::NulSeparated => true,
        };
        let source = paths::open(store.address(), &self.path)?;
        if has_lines && paths::is_stream(&self.path) {
            return Ok(Input::Stream(source));
        }
        let mut spool = Spool::new(store.address().scratch_dir());
        let reading = Progress::open_ended("Reading");
        let read = self.read(source, &mut |number, record| {
            reading.step();
            self.job(&[record], number)?;
            spool.push(number, record)
        });
        drop(reading);
        for text in read.map_err(|error| error.with_consequence("nothing was run"))? {
            note(format!("{}: {text}.", paths::name(&self.path)));
        }
        Ok(Input::Whole(spool))
    }

    /// Gives each record with its place in the input. Returns notes on what was skipped.
    fn read(&self, source: impl Read, visit: Visit) -> Result<Vec<String>> {
        let mut number = 0;
        let visit_line = &mut |line, record: &[u8]| {
            number += 1;
            visit(number, record).map_err(|error| error.on_line(line))
        };
        let read = match &self.origin {
            Origin::Groups(groups) => return groups.each(visit).map(|()| Vec::new()),
            Origin::Text(options) => input::read(source, options, visit_line),
            Origin::NulSeparated => input::read_null_separated(source, visit_line).map(|()| Vec::new()),
        };
        read.map_err(|error| error.in_file(paths::name(&self.path)))
    }

    /// Makes the commands for the records that are not `done`.
    pub fn steps(&self, input: Input, mut done: DoneRecords, mut take: impl FnMut(Step) -> Result<()>) -> Result<()> {
        let mut gathered = Gathered::default();
        let mut visit = |number, record: &[u8]| {
            if done.take(record) {
                return take(Step::Skip);
            }
            let alone = self.job(&[record], number)?;
            if self.per_command == 1 {
                return take(Step::Run(alone));
            }
            // Each argument also takes its end and a pointer.
            let size = alone.command.args.iter().map(|arg| arg.as_os_str().len() + 9).sum::<usize>();
            if gathered.size + size > MAX_COMMAND {
                gathered.flush(self, &mut take)?;
            }
            if gathered.records.is_empty() {
                // By its first record's place, so that a resumed run numbers it as the first did.
                gathered.number = number.div_ceil(self.per_command as u64).max(gathered.number + 1);
            }
            gathered.size += size;
            gathered.records.push(record.to_vec());
            if gathered.records.len() == self.per_command { gathered.flush(self, &mut take) } else { Ok(()) }
        };
        let read = match input {
            Input::Whole(spool) => spool.each(visit),
            Input::Stream(source) => self.read(source, &mut visit).map(drop),
        };
        // The records before a bad one run, however they were to be grouped.
        read.and(gathered.flush(self, &mut take))
    }

    fn job(&self, records: &[&[u8]], number: u64) -> Result<Job> {
        if records.iter().any(|record| record.contains(&records::BETWEEN_RECORDS)) {
            return Err(placeholders::nul_refusal());
        }
        let command = self.template(records[0])?.fill(records, number)?;
        Ok(Job { command, payload: records.join(&records::BETWEEN_RECORDS) })
    }

    fn template(&self, first_record: &[u8]) -> Result<&CommandTemplate> {
        if let Some(template) = self.template.get() {
            return Ok(template);
        }
        let template = CommandTemplate::parse(&self.command, Syntax::Fields { first_record }, RecordKind::Json)?;
        Ok(self.template.get_or_init(|| template))
    }
}

/// The records of the next command, with `-n`.
#[derive(Default)]
struct Gathered {
    records: Vec<Vec<u8>>,
    /// At least that of their arguments.
    size: usize,
    /// What `{#}` stands for.
    number: u64,
}

impl Gathered {
    fn flush(&mut self, reader: &Reader, take: &mut impl FnMut(Step) -> Result<()>) -> Result<()> {
        let records = std::mem::take(&mut self.records);
        self.size = 0;
        if records.is_empty() {
            return Ok(());
        }
        take(Step::Run(reader.job(&records.iter().map(Vec::as_slice).collect::<Vec<_>>(), self.number)?))
    }
}

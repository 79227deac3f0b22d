//! Reads the records, and checks that each makes a command, before anything runs.

use std::{cell::OnceCell, os::unix::ffi::OsStrExt};

use super::Args;
use crate::{
    cli::{paths, prelude::*},
    input::{self, Charset, Format},
    intake::Spool,
    model::{
        Command, CommandTemplate, is_default,
        placeholders::{self, Syntax},
    },
    output::progress::Progress,
    store::Store,
};

/// Turns input into records, and a record into its command.
pub struct Reader {
    /// With its placeholders.
    command: Command,
    /// Where records have fields, it is made from the first.
    template: OnceCell<CommandTemplate>,
    /// `None` for records that NULs end.
    input: Option<input::Options>,
}

impl Reader {
    /// Checks the command and the flags, and reads nothing yet.
    pub fn new(args: &Args, command: Command) -> Result<Self> {
        if args.null && !is_default(&args.file) {
            return Err(Error::usage("the records of -0 are bytes, and have no format").hint("leave one of them out"));
        }
        let mut input = if args.null { None } else { Some(args.file.options(&args.from, Format::Lines)?) };
        let has_fields = input.as_ref().is_some_and(|input| input.format != Format::Lines);
        if !has_fields && let Some(lines) = &mut input {
            // A line is often a file's name, which only its exact bytes find.
            lines.charset.get_or_insert(Charset::Unmarked);
        }
        let template = match &args.placeholder {
            Some(text) => CommandTemplate::parse(&command, Syntax::Only(text.as_bytes()), has_fields)?.into(),
            None if has_fields => OnceCell::new(),
            None => {
                let template = CommandTemplate::parse(&command, Syntax::Lines, false)?;
                if let Some(name) = args.args.iter().find_map(|arg| placeholders::lookalike(arg.as_bytes())) {
                    output::warn(format!(
                        "{{{name}}} stays as it is, since lines have no fields; for a table, give --format csv"
                    ));
                }
                template.into()
            }
        };
        Ok(Self { command, template, input })
    }

    /// Each record comes with its place in the input.
    pub fn read(&self, args: &Args, store: &Store) -> Result<Spool> {
        let source = paths::open(store.address(), &args.from)?;
        let file = paths::name(&args.from);
        let mut spool = Spool::new(store.address().scratch_dir());
        let reading = Progress::open_ended("Reading");
        let visit = &mut |line, record: &[u8]| {
            reading.step();
            let number = spool.len() + 1;
            self.template(record)?.fill(record, number).map_err(|error| error.on_line(line))?;
            spool.push(number, record)
        };
        let read = match &self.input {
            Some(options) => input::read(source, options, visit),
            None => input::read_null_separated(source, visit).map(|()| Vec::new()),
        };
        drop(reading);
        for text in read.map_err(|error| error.in_file(&file).with_consequence("nothing was run"))? {
            note(format!("{file}: {text}."));
        }
        Ok(spool)
    }

    pub fn command(&self, number: u64, record: &[u8]) -> Result<Command> {
        self.template(record)?.fill(record, number)
    }

    fn template(&self, record: &[u8]) -> Result<&CommandTemplate> {
        if let Some(template) = self.template.get() {
            return Ok(template);
        }
        let template = CommandTemplate::parse(&self.command, Syntax::Fields { first_record: record }, true)?;
        Ok(self.template.get_or_init(|| template))
    }
}

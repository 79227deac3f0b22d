//! Reads a JSON array an element at a time, so that its size does not matter.

use std::io::BufRead;

use super::{
    json,
    options::Visit,
    text::{ReadAs, unreadable},
};
use crate::model::{Error, Result, text};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Start,
    /// After the opening bracket, where the array may also close.
    First,
    /// After a comma.
    Next,
    Closed,
    /// The file is a run of objects, as JSON Lines saved under a .json name is.
    Objects,
}

struct Splitter<'v> {
    place: Place,
    line: u64,
    nesting: json::Nesting,
    element: Vec<u8>,
    element_line: u64,
    /// The first object waits, because a file of just one is more likely a mistake than a package.
    first_object: Option<(u64, Vec<u8>)>,
    objects: u64,
    read_as: ReadAs,
    visit: Visit<'v>,
}

pub fn read(source: &mut impl BufRead, read_as: ReadAs, visit: Visit) -> Result<()> {
    let mut splitter = Splitter {
        place: Place::Start,
        line: 1,
        nesting: json::Nesting::default(),
        element: Vec::new(),
        element_line: 1,
        first_object: None,
        objects: 0,
        read_as,
        visit,
    };
    loop {
        let buffer = source.fill_buf().map_err(unreadable)?;
        if buffer.is_empty() {
            return splitter.finish();
        }
        buffer.iter().try_for_each(|byte| splitter.step(*byte))?;
        let length = buffer.len();
        source.consume(length);
    }
}

impl Splitter<'_> {
    fn refuse(&self, line: u64, problem: &str, hint: &str) -> Result<()> {
        Err(Error::usage(problem).hint(hint).on_line(line))
    }

    fn step(&mut self, byte: u8) -> Result<()> {
        self.line += u64::from(byte == b'\n');
        let at_top = self.nesting.depth == 0 && !self.nesting.in_string;
        match (self.place, byte) {
            _ if self.element.is_empty() && byte.is_ascii_whitespace() => Ok(()),
            (Place::Start, b'[') => self.move_to(Place::First),
            (Place::Start, b'{') => self.move_to(Place::Objects).and_then(|()| self.append(byte)),
            (Place::Start, _) => self.refuse(self.line, "it does not start with a JSON array", "check --format"),
            (Place::Closed, _) => self.refuse(self.line, "there is more after the array's end", "check --format"),
            (Place::First, b']') if self.element.is_empty() => self.move_to(Place::Closed),
            (Place::First | Place::Next, b',' | b']') if at_top => {
                if self.element.is_empty() {
                    return self.refuse(
                        self.line,
                        "this is not valid JSON: a comma has no value beside it",
                        "remove it",
                    );
                }
                self.emit()?;
                self.move_to(if byte == b',' { Place::Next } else { Place::Closed })
            }
            (Place::Objects, _) if at_top && byte != b'{' => self.refuse(
                self.line,
                "this is neither a JSON array nor a run of objects",
                "put [ and ] around the values, or pass --format jsonl for one a line",
            ),
            (Place::Objects, _) => {
                self.append(byte)?;
                if self.nesting.depth == 0 { self.emit() } else { Ok(()) }
            }
            _ => self.append(byte),
        }
    }

    fn move_to(&mut self, place: Place) -> Result<()> {
        self.place = place;
        Ok(())
    }

    fn append(&mut self, byte: u8) -> Result<()> {
        if self.element.is_empty() {
            self.element_line = self.line;
        }
        self.element.push(byte);
        if self.element.len() > text::MAX_PAYLOAD + 1024 {
            return Err(text::payload_too_large().on_line(self.element_line));
        }
        self.nesting.step(byte).map_err(|error| error.on_line(self.line))
    }

    /// Checks the element, and passes it on without the white space of its layout.
    fn emit(&mut self) -> Result<()> {
        let line = self.element_line;
        self.read_as.check(line, &self.element)?;
        let mut element = std::mem::take(&mut self.element);
        json::parse(&element)
            .map_err(|invalid| invalid.error.hint("correct it").on_line(line + invalid.lines_before))?;
        let mut nesting = json::Nesting::default();
        element.retain(|byte| nesting.step(*byte).is_ok() && (nesting.in_string || !byte.is_ascii_whitespace()));
        self.objects += u64::from(self.place == Place::Objects);
        if self.objects == 1 {
            self.first_object = Some((line, element));
            return Ok(());
        }
        if let Some((first_line, first)) = self.first_object.take() {
            (self.visit)(first_line, &first)?;
        }
        (self.visit)(line, &element)
    }

    fn finish(self) -> Result<()> {
        match self.place {
            Place::Objects if self.objects == 1 && self.element.is_empty() => self.refuse(
                1,
                "it holds one JSON object, not an array",
                "enqueue it whole with --payload-file, or pick its array out with jq",
            ),
            Place::Start | Place::Closed | Place::Objects if self.element.is_empty() => Ok(()),
            _ => self.refuse(self.element_line, "the JSON ends too soon", "check that the file is complete"),
        }
    }
}

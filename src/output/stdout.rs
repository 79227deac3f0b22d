//! What it means when stdout cannot be written.

use std::io::{self, Write};

use crate::model::{Error, ErrorKind};

#[derive(Default)]
pub struct Stdout {
    pub outlasts_reader: bool,
}

impl Stdout {
    fn checked(&self, written: io::Result<()>) -> io::Result<()> {
        if self.outlasts_reader { unless_reader_left(written) } else { written }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.checked(io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.checked(io::stdout().flush())
    }
}

/// A reader that has left, as `head` does, wants no more. Any other failure loses output.
pub fn unless_reader_left(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub fn write_failed(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::new(ErrorKind::StdoutClosed, "stdout was closed"),
        _ => Error::system(format!("cannot write to stdout: {error}")),
    }
}

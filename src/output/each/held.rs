//! Holds back the output of commands that end before an earlier one. It shares one file, so that any number can wait.

use std::{
    collections::{BTreeMap, VecDeque},
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use tempfile::SpooledTempFile;

use crate::model::{Error, MessageId, Result};

const IN_MEMORY: usize = 4 << 20;

/// Prints one command's stdout and stderr.
type Print<'a> = &'a mut dyn FnMut(&mut dyn Read, &mut dyn Read) -> Result<()>;

pub struct InOrder {
    /// The messages whose output has not been printed, in order.
    unprinted: VecDeque<MessageId>,
    /// Where in `file` the stdout of each message that is held starts, its length, and that of the stderr after it.
    places: BTreeMap<MessageId, (u64, [u64; 2])>,
    file: SpooledTempFile,
}

pub fn lost(error: io::Error) -> Error {
    Error::system(format!("cannot hold a command's output: {error}")).hint("free some space beside the database")
}

impl InOrder {
    pub fn new(scratch_dir: &Path) -> Self {
        let file = tempfile::spooled_tempfile_in(IN_MEMORY, scratch_dir);
        Self { unprinted: VecDeque::new(), places: BTreeMap::new(), file }
    }

    pub fn expect(&mut self, id: MessageId) {
        self.unprinted.push_back(id);
    }

    pub fn next(&self) -> Option<MessageId> {
        self.unprinted.front().copied()
    }

    /// Takes a command's output, and prints all whose turn has come. Their ids are added to `written`.
    pub fn add(
        &mut self,
        id: MessageId,
        output: Option<[SpooledTempFile; 2]>,
        print: Print,
        written: &mut Vec<MessageId>,
    ) -> Result<()> {
        if self.unprinted.front() != Some(&id) {
            return self.hold(id, output).map_err(lost);
        }
        self.unprinted.pop_front();
        if let Some([mut stdout, mut stderr]) = output {
            print(&mut stdout, &mut stderr)?;
        }
        written.push(id);
        while let Some((next, place)) = self.unprinted.front().and_then(|next| self.places.remove_entry(next)) {
            self.unprinted.pop_front();
            self.print_held(place, print)?;
            written.push(next);
        }
        if self.places.is_empty() {
            self.file.set_len(0).map_err(lost)?;
        }
        Ok(())
    }

    pub fn print_rest(mut self, print: Print, written: &mut Vec<MessageId>) -> Result<()> {
        for (id, place) in std::mem::take(&mut self.places) {
            self.print_held(place, print)?;
            written.push(id);
        }
        Ok(())
    }

    fn hold(&mut self, id: MessageId, output: Option<[SpooledTempFile; 2]>) -> io::Result<()> {
        let start = self.file.seek(SeekFrom::End(0))?;
        let mut lengths = [0; 2];
        for (mut stream, length) in output.into_iter().flatten().zip(&mut lengths) {
            *length = io::copy(&mut stream, &mut self.file)?;
        }
        self.places.insert(id, (start, lengths));
        Ok(())
    }

    fn print_held(&mut self, (start, [stdout, stderr]): (u64, [u64; 2]), print: Print) -> Result<()> {
        self.file.seek(SeekFrom::Start(start)).map_err(lost)?;
        print(&mut self.file.by_ref().take(stdout), &mut io::empty())?;
        print(&mut io::empty(), &mut self.file.by_ref().take(stderr))
    }
}

//! Holds a package while it is read and checked, so that a slow producer never holds the write lock.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;

use crate::model::Result;

const IN_MEMORY: usize = 1 << 20;

pub struct Spool {
    dir: PathBuf,
    file: Option<File>,
    /// The latest records, which have not been written to the file.
    tail: Vec<u8>,
    records: u64,
}

impl Spool {
    /// A large package goes to a nameless file in `dir`.
    pub fn new(dir: &Path) -> Self {
        Self { dir: dir.to_owned(), file: None, tail: Vec::new(), records: 0 }
    }

    pub fn len(&self) -> u64 {
        self.records
    }

    pub fn push(&mut self, line: u64, record: &[u8]) -> Result<()> {
        self.records += 1;
        self.tail.extend_from_slice(&line.to_le_bytes());
        self.tail.extend_from_slice(&(record.len() as u64).to_le_bytes());
        if self.tail.len() + record.len() <= IN_MEMORY {
            self.tail.extend_from_slice(record);
            return Ok(());
        }
        Ok(self.spill(record).with_context(|| format!("cannot hold the package in {}", self.dir.display()))?)
    }

    fn spill(&mut self, record: &[u8]) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile_in(&self.dir)?),
        };
        file.write_all(&self.tail)?;
        self.tail.clear();
        file.write_all(record)
    }

    /// Gives each record with its line, from the first.
    pub fn each(&self, mut visit: impl FnMut(u64, &[u8]) -> Result<()>) -> Result<()> {
        const LOST: &str = "cannot read the package back";
        let stored: Box<dyn Read> = match self.file.as_ref() {
            Some(mut file) => {
                file.rewind().context(LOST)?;
                Box::new(file)
            }
            None => Box::new(io::empty()),
        };
        let mut source = BufReader::with_capacity(1 << 16, stored).chain(self.tail.as_slice());
        let mut record = Vec::new();
        for _ in 0..self.records {
            visit(read_record(&mut source, &mut record).context(LOST)?, &record)?;
        }
        Ok(())
    }
}

/// Returns the number of the line that the record came from.
fn read_record(source: &mut impl BufRead, record: &mut Vec<u8>) -> io::Result<u64> {
    let mut header = [[0; 8]; 2];
    source.read_exact(header.as_flattened_mut())?;
    let [line, length] = header.map(u64::from_le_bytes);
    record.resize(length as usize, 0);
    source.read_exact(record)?;
    Ok(line)
}

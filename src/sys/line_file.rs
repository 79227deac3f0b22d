//! A side file of equally long lines, each of which one user at a time takes and rewrites in place.

use std::{
    fs::File,
    io,
    os::unix::fs::FileExt,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// The space for these is taken at once, so that a full disk does not stop a worker that has started.
const RESERVED_LINES: usize = 64;

pub struct LineFile {
    file: File,
    width: usize,
    /// Whether each line is taken. The first holds the heading.
    taken: Mutex<Vec<bool>>,
}

impl LineFile {
    /// `width` counts the line end. It must divide a page, so that a kill cannot leave half a line.
    pub fn new(file: File, width: usize, heading: &str) -> io::Result<Self> {
        let lines = Self { file, width, taken: Mutex::new(vec![true]) };
        lines.write(0, heading)?;
        (1..RESERVED_LINES).try_for_each(|line| lines.write(line, ""))?;
        Ok(lines)
    }

    fn taken(&self) -> MutexGuard<'_, Vec<bool>> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> usize {
        let mut taken = self.taken();
        let line = taken.iter().position(|is_taken| !is_taken).unwrap_or(taken.len());
        if line == taken.len() {
            taken.push(true);
        }
        taken[line] = true;
        line
    }

    /// The line keeps its text.
    pub fn release(&self, line: usize) {
        self.taken()[line] = false;
    }

    pub fn write(&self, line: usize, text: &str) -> io::Result<()> {
        self.file.write_all_at(format!("{text:<0$}\n", self.width - 1).as_bytes(), (line * self.width) as u64)
    }

    /// The heading goes too.
    pub fn erase(&self) -> io::Result<()> {
        self.file.set_len(0)
    }
}

//! The line of stderr that a progress bar is drawn on.
//!
//! indicatif leaves the cursor at the right edge. The `^C` that the terminal echoes would wrap from there to a new
//! line, and the bar above it would never be erased. So the cursor rests at the left edge instead.

use std::{
    io::{self, Write},
    sync::{Mutex, PoisonError},
};

#[derive(Debug, Default)]
pub struct BarLine {
    /// What has been drawn since the last flush. One write for it all keeps the bar from flickering.
    pending: Mutex<String>,
}

impl BarLine {
    fn move_cursor(&self, count: usize, direction: char) -> io::Result<()> {
        // A terminal takes 0 for 1.
        if count == 0 {
            return Ok(());
        }
        indicatif::TermLike::write_str(self, &format!("\x1b[{count}{direction}"))
    }
}

impl indicatif::TermLike for BarLine {
    fn width(&self) -> u16 {
        match rustix::termios::tcgetwinsize(io::stderr()) {
            Ok(size) if size.ws_col > 0 => size.ws_col,
            _ => 80,
        }
    }

    fn move_cursor_up(&self, count: usize) -> io::Result<()> {
        self.move_cursor(count, 'A')
    }

    fn move_cursor_down(&self, count: usize) -> io::Result<()> {
        self.move_cursor(count, 'B')
    }

    fn move_cursor_right(&self, count: usize) -> io::Result<()> {
        self.move_cursor(count, 'C')
    }

    fn move_cursor_left(&self, count: usize) -> io::Result<()> {
        self.move_cursor(count, 'D')
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.write_str(&format!("{text}\n"))
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner).push_str(text);
        Ok(())
    }

    fn clear_line(&self) -> io::Result<()> {
        self.write_str("\r\x1b[2K")
    }

    fn flush(&self) -> io::Result<()> {
        let drawn = std::mem::take(&mut *self.pending.lock().unwrap_or_else(PoisonError::into_inner));
        if drawn.is_empty() {
            return Ok(());
        }
        io::stderr().write_all(format!("{drawn}\r").as_bytes())
    }
}

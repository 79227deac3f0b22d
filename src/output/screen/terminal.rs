//! The terminal while the live screen has it.

use std::{io, time::Duration};

use ratatui::{
    DefaultTerminal,
    crossterm::event::{self, Event, KeyEvent, KeyEventKind},
};

use super::state::Screen;

/// Restores the terminal when it is dropped. ratatui's own hook does so on a panic.
pub struct Terminal(DefaultTerminal);

pub enum Input {
    Key(KeyEvent),
    /// Something else that may need a new frame, such as a change of size.
    Other,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        ratatui::try_init().map(Self).inspect_err(|_| drop(ratatui::try_restore()))
    }

    pub fn draw(&mut self, screen: &Screen) -> io::Result<()> {
        self.0.draw(|frame| screen.draw(frame.area(), frame.buffer_mut()))?;
        Ok(())
    }

    /// Returns `None` if the timeout passes first.
    pub fn input(&self, timeout: Duration) -> io::Result<Option<Input>> {
        if !event::poll(timeout)? {
            return Ok(None);
        }
        Ok(Some(match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => Input::Key(key),
            _ => Input::Other,
        }))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // After a hang-up there is nothing to restore, and nowhere to say so.
        let _ = self.0.show_cursor();
        let _ = ratatui::try_restore();
    }
}

//! The live screen: what it shows, and how keys move about in it.

mod draw;
mod page;

use std::{
    collections::{HashMap, VecDeque},
    io,
    time::Duration,
};

pub use page::View;
use ratatui::{
    DefaultTerminal,
    buffer::Buffer,
    crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers},
    layout::Rect,
};

use self::page::Page;
use crate::{
    model::{ErrorKind, MessageId, Result},
    store::Store,
};

/// Something that a key asks to have done.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Stop(String),
    Start(String),
    Retry(MessageId),
    Cancel(MessageId),
    Quit,
}

/// How many messages a queue has finished in each of the last seconds.
#[derive(Default)]
struct Throughput {
    processed: i64,
    samples: VecDeque<i64>,
}

#[derive(Default)]
pub struct Screen {
    patterns: Vec<String>,
    /// Where it has come from, with the row that was chosen there.
    trail: Vec<(View, usize)>,
    view: View,
    cursor: usize,
    page: Page,
    throughput: HashMap<String, Throughput>,
    /// Waits for a `y`.
    unconfirmed: Option<Request>,
    pub status: String,
}

/// Restores the terminal when it is dropped. ratatui's own hook does so on a panic.
pub struct Terminal(DefaultTerminal);

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        ratatui::try_init().map(Self).inspect_err(|_| drop(ratatui::try_restore()))
    }

    pub fn draw(&mut self, screen: &Screen) -> io::Result<()> {
        self.0.draw(|frame| screen.draw(frame.area(), frame.buffer_mut())).map(drop)
    }

    /// Returns whether there was a key or a resize, with the key.
    pub fn input(&self, timeout: Duration) -> io::Result<(bool, Option<KeyEvent>)> {
        Ok(match event::poll(timeout)?.then(event::read).transpose()? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => (true, Some(key)),
            other => (other.is_some(), None),
        })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // After a hang-up there is nothing to restore, and nowhere to say so.
        let _ = (self.0.show_cursor(), ratatui::try_restore());
    }
}

impl Screen {
    pub fn new(patterns: Vec<String>) -> Self {
        Self { patterns, ..Self::default() }
    }

    /// Reads the file, in a transaction that ends here. `elapsed` is given when a sample is due.
    pub fn refresh(&mut self, store: &Store, elapsed: Option<Duration>) -> Result<()> {
        let chosen = self.page.rows.get(self.cursor).map(|row| row.opens.clone());
        self.page = match store.read(|tx| Page::read(tx, &self.patterns, &self.view)) {
            Err(gone) if gone.kind == ErrorKind::NotFound && self.view != View::Queues => {
                self.status = gone.message;
                self.back();
                return self.refresh(store, elapsed);
            }
            page => page?,
        };
        // The cursor stays on its queue or message as rows come and go, so that a key acts on what was seen.
        let kept = chosen
            .flatten()
            .and_then(|chosen| self.page.rows.iter().position(|row| row.opens.as_ref() == Some(&chosen)));
        self.cursor = kept.unwrap_or(self.cursor).min(self.page.rows.len().saturating_sub(1));
        for ((name, processed), elapsed) in self.page.processed.iter().filter_map(|count| Some((count, elapsed?))) {
            let known = self
                .throughput
                .entry(name.clone())
                .or_insert(Throughput { processed: *processed, samples: VecDeque::new() });
            let done = processed - std::mem::replace(&mut known.processed, *processed);
            known.samples.push_front((done.max(0) as f64 / elapsed.as_secs_f64().max(1.0)).round() as i64);
            known.samples.truncate(draw::SPARKLINE);
        }
        Ok(())
    }

    fn back(&mut self) {
        (self.view, self.cursor) = self.trail.pop().unwrap_or((View::Queues, self.cursor));
        self.page = Page::default();
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Request> {
        self.status.clear();
        if key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL) {
            return Some(Request::Quit);
        }
        if let Some(request) = self.unconfirmed.take() {
            return matches!(key.code, KeyCode::Char('y' | 'Y')).then_some(request);
        }
        let chosen = self.page.rows.get(self.cursor).and_then(|row| row.opens.clone());
        let (queue, message) = match (&self.view, &chosen) {
            (View::Queue(name), Some(View::Message(id))) => (Some(name.clone()), Some(*id)),
            (View::Queue(name), _) | (_, Some(View::Queue(name))) => (Some(name.clone()), None),
            (View::Message(id), _) => (None, Some(*id)),
            _ => (None, None),
        };
        let last = self.page.rows.len().saturating_sub(1);
        match key.code {
            KeyCode::Char('q') => return Some(Request::Quit),
            KeyCode::Char('g') => return queue.map(Request::Start),
            KeyCode::Char('r') => return message.map(Request::Retry),
            KeyCode::Char('s') => self.unconfirmed = queue.map(Request::Stop),
            KeyCode::Char('c') => self.unconfirmed = message.map(Request::Cancel),
            KeyCode::Up | KeyCode::Char('k') => self.cursor = self.cursor.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => self.cursor = last.min(self.cursor + 1),
            KeyCode::PageUp => self.cursor = self.cursor.saturating_sub(15),
            KeyCode::PageDown | KeyCode::Char(' ') => self.cursor = last.min(self.cursor + 15),
            KeyCode::Home => self.cursor = 0,
            KeyCode::End => self.cursor = last,
            KeyCode::Esc | KeyCode::Left | KeyCode::Backspace | KeyCode::Char('h') => self.back(),
            KeyCode::Enter | KeyCode::Right | KeyCode::Char('l') => {
                self.trail.push((std::mem::replace(&mut self.view, chosen?), std::mem::take(&mut self.cursor)));
                self.page = Page::default();
            }
            _ => {}
        }
        None
    }

    /// One frame as plain text, as tall as it needs to be.
    pub fn text(&self, width: u16) -> String {
        let height = u16::try_from(self.page.about.len() + self.page.rows.len() + 4).unwrap_or(u16::MAX);
        let mut buffer = Buffer::empty(Rect::new(0, 0, width.min(250), height.min(5000)));
        self.draw(buffer.area, &mut buffer);
        let line = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        let lines: Vec<_> = buffer.content.chunks(buffer.area.width.max(1).into()).map(line).collect();
        lines[..lines.len().saturating_sub(2)].join("\n")
    }
}

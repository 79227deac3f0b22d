//! What the live screen is showing, and how keys move about in it.

use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::page::Page;
use crate::{
    inspect::{
        dashboard::{Dashboard, View},
        scan::{GroupKey, Query, Scan},
    },
    model::{Durations, MessageId, Span, Totals},
};

/// The number of samples of each queue's throughput that are kept and drawn.
pub const SPARKLINE: usize = 6;

/// Something that a key asks to have done.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Stop(String),
    Start(String),
    Retry(MessageId),
    Cancel(MessageId),
    /// The failed messages of a group, as they were when the key was pressed.
    RetryAll(Vec<MessageId>),
    CancelAll(Vec<MessageId>),
    Quit,
}

/// How many messages a queue has finished in each of the last seconds.
#[derive(Default)]
pub struct Throughput {
    /// The queue's count of messages ever done, at the latest sample.
    processed: i64,
    /// Messages a second, the latest first.
    pub samples: VecDeque<i64>,
    /// Its totals at each of those samples.
    totals: VecDeque<Totals>,
    /// The mean wait and run time of the latest attempts that were seen to end. At first, of all that ever did.
    pub wait: Option<Span>,
    pub run: Option<Span>,
}

impl Throughput {
    fn note_totals(&mut self, now: Totals) {
        let before = self.totals.back().copied().unwrap_or_default();
        let mean = |now: Durations, before: Durations| {
            let count = now.count.saturating_sub(before.count);
            (count > 0).then(|| Span(now.milliseconds.saturating_sub(before.milliseconds) / count))
        };
        self.wait = mean(now.waits, before.waits).or(self.wait);
        self.run = mean(now.runs, before.runs).or(self.run);
        self.totals.push_front(now);
        self.totals.truncate(SPARKLINE);
    }
}

#[derive(Default)]
pub struct Screen {
    /// The views that led to this one, each with the row that was chosen there.
    earlier_views: Vec<(View, usize)>,
    pub(super) view: View,
    pub(super) cursor: usize,
    pub(super) page: Page,
    pub(super) throughput: HashMap<String, Throughput>,
    /// A request that waits for a `y`.
    pub(super) unconfirmed: Option<Request>,
    /// The text of a search that is being typed.
    pub(super) typed: Option<String>,
    pub status: String,
}

impl Screen {
    pub fn view(&self) -> &View {
        &self.view
    }

    /// What the row under the cursor opens.
    fn chosen(&self) -> Option<View> {
        self.page.rows.get(self.cursor)?.opens.clone()
    }

    /// `since_sample` is given when it is time for another sample of the throughput.
    pub fn show(&mut self, dashboard: &Dashboard, scan: Option<&Scan>, since_sample: Option<Duration>) {
        let chosen = self.chosen();
        self.page = Page::of(dashboard, &self.view, scan);
        // The cursor stays on its queue or message as rows come and go, so that a key acts on what was seen.
        let same_row = self.page.rows.iter().position(|row| chosen.is_some() && row.opens == chosen);
        self.cursor = same_row.unwrap_or(self.cursor).min(self.page.rows.len().saturating_sub(1));
        let Some(elapsed) = since_sample else { return };
        for standing in &dashboard.queues {
            let processed = standing.activity.state.processed;
            let first = Throughput { processed, ..Throughput::default() };
            let known = self.throughput.entry(standing.queue.name.clone()).or_insert(first);
            let done = (processed - known.processed).max(0);
            known.processed = processed;
            known.note_totals(standing.activity.state.totals);
            known.samples.push_front((done as f64 / elapsed.as_secs_f64().max(1.0)).round() as i64);
            known.samples.truncate(SPARKLINE);
        }
    }

    pub fn back(&mut self) {
        (self.view, self.cursor) = self.earlier_views.pop().unwrap_or((View::Queues, self.cursor));
        self.page = Page::default();
    }

    fn open(&mut self, view: View) {
        self.earlier_views.push((self.view.clone(), self.cursor));
        self.view = view;
        self.cursor = 0;
        self.page = Page::default();
    }

    fn type_search(&mut self, mut typed: String, key: KeyCode) {
        match key {
            KeyCode::Enter if !typed.is_empty() => return self.open(View::Answer(Query::Search(typed))),
            KeyCode::Enter | KeyCode::Esc => return,
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Char(letter) => typed.push(letter),
            _ => {}
        }
        self.typed = Some(typed);
    }

    /// `scan` is what the page was made from.
    pub fn press(&mut self, key: KeyEvent, scan: Option<&Scan>) -> Option<Request> {
        self.status.clear();
        if key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL) {
            return Some(Request::Quit);
        }
        if let Some(request) = self.unconfirmed.take() {
            return matches!(key.code, KeyCode::Char('y' | 'Y')).then_some(request);
        }
        if let Some(typed) = self.typed.take() {
            self.type_search(typed, key.code);
            return None;
        }
        let chosen = self.chosen();
        let queue = match (&self.view, &chosen) {
            (View::Queue(name), _) | (_, Some(View::Queue(name) | View::Group(_, (name, _)))) => Some(name.clone()),
            _ => None,
        };
        let message = match (&self.view, &chosen) {
            (View::Message(id), _) | (_, Some(View::Message(id))) => Some(*id),
            _ => None,
        };
        let members = |key: &GroupKey| Some(scan?.groups.get(key)?.ids.clone());
        let group = || if let Some(View::Group(_, key)) = &chosen { members(key) } else { None };
        let last = self.page.rows.len().saturating_sub(1);
        match key.code {
            KeyCode::Char('q') => return Some(Request::Quit),
            KeyCode::Char('g') => return queue.map(Request::Start),
            KeyCode::Char('r') if message.is_some() => return message.map(Request::Retry),
            KeyCode::Char('r') => self.unconfirmed = group().map(Request::RetryAll),
            KeyCode::Char('/') => self.typed = Some(String::new()),
            KeyCode::Char('f') if !matches!(self.view, View::Answer(Query::Failures(_))) => {
                let only = if let View::Queue(name) = &self.view { Some(name.clone()) } else { None };
                self.open(View::Answer(Query::Failures(only)));
            }
            KeyCode::Char('s') => self.unconfirmed = queue.map(Request::Stop),
            KeyCode::Char('c') => {
                self.unconfirmed = message.map(Request::Cancel).or_else(|| group().map(Request::CancelAll))
            }
            KeyCode::Up | KeyCode::Char('k') => self.cursor = self.cursor.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => self.cursor = last.min(self.cursor + 1),
            KeyCode::PageUp => self.cursor = self.cursor.saturating_sub(15),
            KeyCode::PageDown | KeyCode::Char(' ') => self.cursor = last.min(self.cursor + 15),
            KeyCode::Home => self.cursor = 0,
            KeyCode::End => self.cursor = last,
            KeyCode::Esc | KeyCode::Left | KeyCode::Backspace | KeyCode::Char('h') => self.back(),
            KeyCode::Enter | KeyCode::Right | KeyCode::Char('l') => self.open(chosen?),
            _ => {}
        }
        None
    }
}

//! Lays a page out in whatever room the terminal has.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    style::{Color, Style},
    text::Line,
    widgets::{Cell, Paragraph, Row, StatefulWidget, Table, TableState, Widget, Wrap},
};

use super::{Request, Screen, View, page};
use crate::{
    model::text,
    output::{
        cell,
        terminal::{Stream, Tone},
    },
};

pub const SPARKLINE: usize = 10;

/// A heading, the field whose colours it takes, a width (0 takes what is left) and whether it is a number.
type Column = (&'static str, &'static str, u16, bool);

const QUEUES: &[Column] = &[
    ("QUEUE", "", 0, false),
    ("STATUS", "status", 7, false),
    ("PENDING", "", 7, true),
    ("FAILED", "failed", 6, true),
    ("HELD", "held_lanes", 6, true),
    ("THREADS", "", 7, true),
    ("AGE", "", 5, true),
    ("DONE/S", "", 6, true),
    ("", "", SPARKLINE as u16, false),
];
const MESSAGES: &[Column] = &[
    ("ID", "", 9, true),
    ("STATE", "state", 9, false),
    ("KEY", "", 16, false),
    ("BEHIND", "", 6, true),
    ("ERROR", "", 0, false),
];
const LOG: &[Column] = &[("LOG", "", 0, false)];

/// Of the column that takes what is left. At 80 columns, long names displace only the sparkline.
const LEAST_WIDTH: std::ops::RangeInclusive<usize> = 12..=29;

/// Leaves the last columns out rather than cut digits off a number.
fn fitting(mut columns: &[Column], least: u16, room: u16) -> &[Column] {
    let needed = |(_, _, width, _): &Column| 1 + if *width == 0 { least } else { *width };
    while columns.len() > 1 && columns.iter().map(needed).sum::<u16>() - 1 > room {
        columns = &columns[..columns.len() - 1];
    }
    columns
}

fn styled<'a>(text: String, (_, field, _, is_number): &Column) -> Cell<'a> {
    let colour = match cell::tone(field, &text).filter(|_| Stream::Out.has_colour()) {
        Some(Tone::Bad) => Color::Red,
        Some(Tone::Caution) => Color::Yellow,
        Some(Tone::Good) => Color::Green,
        _ => Color::Reset,
    };
    Cell::new(if *is_number { Line::from(text).right_aligned() } else { Line::from(text) })
        .style(Style::new().fg(colour))
}

impl Screen {
    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer) {
        // Wrapping at words wastes some of each further line.
        let lines = |text: &String| match Line::raw(text).width() {
            width if width <= area.width.into() => 1,
            width => width.div_ceil((usize::from(area.width) * 7 / 8).max(1)) as u16,
        };
        let about = self.page.about.iter().map(lines).sum::<u16>().min(area.height / 2);
        let heights = [1, about, 0, 1, 1].map(Constraint::Length);
        let [title, about, body, status, keys] =
            Layout::vertical([heights[0], heights[1], Constraint::Fill(1), heights[3], heights[4]]).areas(area);
        let (columns, help) = match self.view {
            View::Queues => (QUEUES, "↑↓ choose   enter open   s stop   g start   q quit"),
            View::Queue(_) => (MESSAGES, "enter log   r retry   c cancel   s stop   g start   esc back   q quit"),
            View::Message(_) => (LOG, "↑↓ scroll   r retry   c cancel   esc back   q quit"),
        };
        Line::styled(self.page.title.as_str(), Style::new().bold()).render(title, buffer);
        Paragraph::new(self.page.about.join("\n")).wrap(Wrap { trim: false }).render(about, buffer);
        let names = self.page.rows.iter().filter(|_| self.view == View::Queues).map(|row| row.cells[0].len());
        let least = names.max().unwrap_or(0).clamp(*LEAST_WIDTH.start(), *LEAST_WIDTH.end()) as u16;
        let columns = fitting(columns, least, area.width);
        let row = |row: &page::Row| {
            Row::new(
                row.cells.iter().cloned().chain(self.pace(row)).zip(columns).map(|(text, column)| styled(text, column)),
            )
        };
        let widths = columns
            .iter()
            .map(|(_, _, width, _)| if *width == 0 { Constraint::Min(least) } else { Constraint::Length(*width) });
        let header = Row::new(
            columns.iter().map(|(heading, _, _, is_number)| styled((*heading).to_owned(), &("", "", 0, *is_number))),
        );
        let table = Table::new(self.page.rows.iter().map(row), widths).header(header.style(Style::new().bold()));
        let mut state = TableState::new().with_selected(self.cursor);
        StatefulWidget::render(table.row_highlight_style(Style::new().reversed()), body, buffer, &mut state);
        let said = match &self.unconfirmed {
            Some(Request::Stop(queue)) => format!("Stop queue {queue}? [y/N]"),
            Some(Request::Cancel(id)) => format!("Cancel message {id}? [y/N]"),
            _ => text::escape(&self.status).into_owned(),
        };
        Line::styled(said, Style::new().bold()).render(status, buffer);
        Line::styled(help, Style::new().dim()).render(keys, buffer);
    }

    /// A queue's latest rate, and a sparkline of those before it.
    fn pace(&self, row: &page::Row) -> Vec<String> {
        let Some(View::Queue(name)) = &row.opens else { return Vec::new() };
        let samples: Vec<_> =
            self.throughput.get(name).iter().flat_map(|known| known.samples.iter().rev().copied()).collect();
        let most = samples.iter().copied().max().unwrap_or(0).max(1);
        let bar =
            |sample: &i64| [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][((sample * 8 + most - 1) / most) as usize];
        let bars: String = samples.iter().map(bar).collect();
        vec![samples.last().map(|latest| page::compact(*latest)).unwrap_or_default(), format!("{bars:>SPARKLINE$}")]
    }
}

//! Lays a page out in whatever room the terminal has.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    style::{Color, Style},
    text::Line,
    widgets::{Cell, Paragraph, Row, StatefulWidget, Table, TableState, Widget, Wrap},
};

use super::{
    page,
    state::{Request, SPARKLINE, Screen},
};
use crate::{
    inspect::{dashboard::View, scan::Query},
    model::text,
    output::{
        cell, fit,
        terminal::{Stream, Tone},
    },
};

#[derive(Clone, Copy)]
struct Column {
    heading: &'static str,
    /// The field whose colours the cells take.
    coloured_as: Option<&'static str>,
    /// `None` takes the room that the other columns leave.
    width: Option<u16>,
    is_number: bool,
}

impl Column {
    const fn flexible(heading: &'static str) -> Self {
        Self { heading, coloured_as: None, width: None, is_number: false }
    }

    const fn text(heading: &'static str, width: u16) -> Self {
        Self { width: Some(width), ..Self::flexible(heading) }
    }

    const fn number(heading: &'static str, width: u16) -> Self {
        Self { is_number: true, ..Self::text(heading, width) }
    }

    const fn coloured_as(self, field: &'static str) -> Self {
        Self { coloured_as: Some(field), ..self }
    }
}

const QUEUES: &[Column] = &[
    Column::flexible("QUEUE"),
    Column::text("STATUS", 7).coloured_as("status"),
    Column::number("PENDING", 7),
    Column::number("FAILED", 6).coloured_as("failed"),
    Column::number("HELD", 6).coloured_as("held_lanes"),
    Column::number("THREADS", 7),
    Column::number("AGE", 5),
    Column::number("DONE/S", 6),
    Column::number("WAIT", 5),
    Column::number("RUN", 5),
    Column::text("", SPARKLINE as u16),
];
const MESSAGES: &[Column] = &[
    Column::number("ID", 9),
    Column::text("STATE", 9).coloured_as("state"),
    Column::text("KEY", 12),
    Column::number("BEHIND", 6),
    Column::flexible(ERROR),
];
const FOUND: &[Column] = &[
    Column::number("ID", 9),
    Column::text("STATE", 9).coloured_as("state"),
    Column::text("KEY", 10),
    Column::text("QUEUE", 12),
    Column::flexible(ERROR),
];
const FAILURES: &[Column] = &[
    Column::number("COUNT", 6),
    Column::text("QUEUE", 16),
    Column::number("FIRST", 5),
    Column::number("LAST", 5),
    Column::flexible(ERROR),
];
const ERROR: &str = "ERROR";
const LOG: &[Column] = &[Column::flexible("LOG")];

/// Bounds the flexible column's minimum width. At 80 columns, long names displace only the last columns.
const LEAST_WIDTH: std::ops::RangeInclusive<usize> = 9..=29;

/// Leaves the last columns out rather than cut digits off a number.
fn fitting(mut columns: &[Column], least: u16, room: u16) -> &[Column] {
    let needed = |column: &Column| 1 + column.width.unwrap_or(least);
    while columns.len() > 1 && columns.iter().map(needed).sum::<u16>() - 1 > room {
        columns = &columns[..columns.len() - 1];
    }
    columns
}

fn styled<'a>(text: &str, column: &Column, flexible_width: u16) -> Cell<'a> {
    let width = column.width.unwrap_or(flexible_width).into();
    let text = if column.heading == ERROR { fit::error(text, width) } else { fit::text(text, width) };
    let tone = match column.coloured_as {
        Some(field) if Stream::Out.has_colour() => cell::tone(field, &text),
        _ => None,
    };
    let colour = match tone {
        Some(Tone::Bad) => Color::Red,
        Some(Tone::Caution) => Color::Yellow,
        Some(Tone::Good) => Color::Green,
        _ => Color::Reset,
    };
    Cell::new(if column.is_number { Line::from(text).right_aligned() } else { Line::from(text) })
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
        let one_line = Constraint::Length(1);
        let [title, about, body, status, keys] =
            Layout::vertical([one_line, Constraint::Length(about), Constraint::Fill(1), one_line, one_line])
                .areas(area);
        let (columns, help) = match self.view {
            View::Queues => (QUEUES, "enter open   f failures by kind   / search   s stop   g start   q quit"),
            View::Queue(_) => (MESSAGES, "enter log  f by kind  r retry  c cancel  s stop  g start  esc back  q quit"),
            View::Answer(Query::Failures(_)) => {
                (FAILURES, "enter open   r retry these   c cancel these   / search   esc back   q quit")
            }
            View::Answer(Query::Search(_)) | View::Group(..) => {
                (FOUND, "enter log   r retry   c cancel   / search   esc back   q quit")
            }
            View::Message(_) => (LOG, "↑↓ scroll   r retry   c cancel   esc back   q quit"),
        };
        Line::styled(fit::text(&self.page.title, area.width.into()), Style::new().bold()).render(title, buffer);
        Paragraph::new(self.page.about.join("\n")).wrap(Wrap { trim: false }).render(about, buffer);
        let longest_name = match self.view {
            View::Queues => self.page.rows.iter().map(|row| row.cells[0].len()).max().unwrap_or(0),
            _ => 0,
        };
        let least = longest_name.clamp(*LEAST_WIDTH.start(), *LEAST_WIDTH.end()) as u16;
        let columns = fitting(columns, least, area.width);
        let fixed: u16 = columns.iter().filter_map(|column| column.width).map(|width| width + 1).sum();
        let flexible_width = area.width.saturating_sub(fixed);
        let row = |row: &page::Row| {
            Row::new(
                row.cells
                    .iter()
                    .cloned()
                    .chain(self.throughput_cells(row))
                    .zip(columns)
                    .map(|(text, column)| styled(&text, column, flexible_width)),
            )
        };
        let widths = columns.iter().map(|column| column.width.map_or(Constraint::Min(least), Constraint::Length));
        let header = Row::new(
            columns
                .iter()
                .map(|column| styled(column.heading, &Column { coloured_as: None, ..*column }, flexible_width)),
        );
        let table = Table::new(self.page.rows.iter().map(row), widths).header(header.style(Style::new().bold()));
        let mut state = TableState::new().with_selected(self.cursor);
        StatefulWidget::render(table.row_highlight_style(Style::new().reversed()), body, buffer, &mut state);
        let status_text = match &self.unconfirmed {
            Some(Request::Stop(queue)) => format!("Stop queue {queue}? [y/N]"),
            Some(Request::Cancel(id)) => format!("Cancel message {id}? [y/N]"),
            Some(Request::RetryAll(ids)) => format!("Retry {}? [y/N]", text::plural(ids.len(), "message")),
            Some(Request::CancelAll(ids)) => {
                format!("Cancel {}, and whatever depends on them? [y/N]", text::plural(ids.len(), "message"))
            }
            _ => match &self.typed {
                Some(typed) => format!("Search keys, payloads and errors: {}_", text::escape(typed)),
                None => fit::text(&text::escape(&self.status), area.width.into()),
            },
        };
        Line::styled(status_text, Style::new().bold()).render(status, buffer);
        Line::styled(help, Style::new().dim()).render(keys, buffer);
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
        // The last two lines are the status and the keys.
        lines[..lines.len().saturating_sub(2)].join("\n")
    }

    /// A queue's latest rate, its wait and run times, and a sparkline of its earlier rates.
    fn throughput_cells(&self, row: &page::Row) -> Vec<String> {
        let Some(View::Queue(name)) = &row.opens else { return Vec::new() };
        let Some(known) = self.throughput.get(name) else { return Vec::new() };
        let samples: Vec<_> = known.samples.iter().rev().copied().collect();
        let most = samples.iter().copied().max().unwrap_or(0).max(1);
        let bar =
            |sample: &i64| [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][((sample * 8 + most - 1) / most) as usize];
        let bars: String = samples.iter().map(bar).collect();
        let [wait, run] = [known.wait, known.run].map(|mean| mean.map(page::brief).unwrap_or_default());
        vec![
            samples.last().map(|latest| page::compact(*latest)).unwrap_or_default(),
            wait,
            run,
            format!("{bars:>SPARKLINE$}"),
        ]
    }
}

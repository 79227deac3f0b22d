//! Progress bars. They show only on a terminal, and only for work that takes a moment.

use std::{
    io::{self, Read},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{bar_line::BarLine, terminal::Stream};

const SHOW_AFTER: Duration = Duration::from_millis(150);
const DRAWS_PER_SECOND: u8 = 20;

pub struct Progress {
    bar: Option<ProgressBar>,
    created: Instant,
}

impl Progress {
    /// Counts things towards a total.
    pub fn counting(label: &'static str, total: u64) -> Self {
        Self::new(label, "{prefix} [{wide_bar}] {human_pos}/{human_len} {elapsed} {msg}", Some(total))
    }

    /// Counts things whose number is not known.
    pub fn open_ended(label: &'static str) -> Self {
        Self::new(label, "{prefix} {human_pos} {spinner} {msg}", None)
    }

    /// Counts what is read through [`Self::meter`].
    pub fn in_bytes(label: &'static str, total: u64) -> Self {
        Self::new(label, "{prefix} [{wide_bar}] {bytes}/{total_bytes} {elapsed}", Some(total))
    }

    pub fn hidden() -> Self {
        Self { bar: None, created: Instant::now() }
    }

    fn new(label: &'static str, template: &str, total: Option<u64>) -> Self {
        if !Stream::Err.is_terminal() {
            return Self::hidden();
        }
        let bar = ProgressStyle::with_template(template).ok().map(|style| {
            let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
            bar.with_style(style.progress_chars("=> ")).with_prefix(label)
        });
        Self { bar, created: Instant::now() }
    }

    pub fn is_shown(&self) -> bool {
        self.bar.is_some()
    }

    fn visible(&self) -> Option<&ProgressBar> {
        let bar = self.bar.as_ref()?;
        // indicatif's own target is hidden on a terminal that cannot redraw a line.
        if self.created.elapsed() > SHOW_AFTER && bar.is_hidden() && !ProgressDrawTarget::stderr().is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::term_like_with_hz(Box::<BarLine>::default(), DRAWS_PER_SECOND));
        }
        Some(bar)
    }

    pub fn step(&self) {
        self.advance(1);
    }

    pub fn advance(&self, count: u64) {
        if let Some(bar) = self.visible() {
            bar.inc(count);
        }
    }

    pub fn meter(&self, source: impl Read) -> impl Read {
        Metered { source, progress: self }
    }

    pub fn set(&self, position: u64, total: u64, message: String) {
        if let Some(bar) = self.visible() {
            bar.update(|state| {
                state.set_len(total);
                state.set_pos(position);
            });
            bar.set_message(message);
        }
    }

    /// Runs something that writes to the terminal, with the bar out of its way.
    pub fn around<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

struct Metered<'a, R> {
    source: R,
    progress: &'a Progress,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.progress.advance(count as u64);
        Ok(count)
    }
}

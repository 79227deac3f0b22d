//! Draws how many messages ended over time, as bars of block characters.

use super::terminal::{Stream, Tone};
use crate::{inspect::stats::Timeline, sys::clock};

const HEIGHT: u64 = 4;
/// A cell that is filled to each number of eighths.
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The columns to the left of the axis, for the scale.
const SCALE_WIDTH: usize = 9;

/// How many bars to draw on a terminal of this width. Sixty give round steps for an hour or a day.
pub fn bars_for(width: usize) -> usize {
    if width >= SCALE_WIDTH + 2 + 60 { 60 } else { 30 }
}

/// Failures have a chart and a scale of their own, so that a few still show among many successes.
pub fn render(timeline: &Timeline) -> String {
    let mut lines = Vec::new();
    for (name, counts, tone) in [("done", &timeline.done, Tone::Good), ("failed", &timeline.failed, Tone::Bad)] {
        let highest = counts.iter().copied().max().unwrap_or(0);
        if highest == 0 {
            continue;
        }
        lines.push(format!("\n{name} per {}", timeline.step.rough()));
        for row in (0..HEIGHT).rev() {
            let scale = if row == HEIGHT - 1 { highest.to_string() } else { String::new() };
            let bars: String = counts.iter().map(|count| block(*count, highest, row)).collect();
            lines.push(format!("{scale:>SCALE_WIDTH$} │{}", Stream::Out.paint(Some(tone), bars.trim_end())));
        }
        let (start, end) = (clock::local_brief(timeline.start), clock::local_brief(timeline.end));
        let room = counts.len().saturating_sub(start.len());
        lines.push(format!("{:>SCALE_WIDTH$} └{}", 0, "─".repeat(counts.len())));
        lines.push(format!("{:SCALE_WIDTH$}  {start}{end:>room$}", ""));
    }
    lines.join("\n")
}

/// The part of a bar that lies in a row, counted from the bottom. Rounding up lets a single message show.
fn block(count: u64, highest: u64, row: u64) -> char {
    let eighths = (count * HEIGHT * 8).div_ceil(highest);
    BLOCKS[eighths.saturating_sub(row * 8).min(8) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Timestamp;

    #[test]
    fn a_plot_fits_80_columns_and_shows_a_single_message() {
        let mut timeline = Timeline::new(Timestamp(0), Timestamp(3_600_000), bars_for(80));
        timeline.done[..2].copy_from_slice(&[2_000_000, 1]);
        let plot = render(&timeline);
        assert!(plot.contains("done per 1m") && plot.contains("█▁") && !plot.contains("failed"), "{plot}");
        assert!(plot.lines().all(|line| line.chars().count() <= 80), "{plot}");
    }
}

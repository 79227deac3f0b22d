//! Percentiles of any number of durations, in bounded memory.

use std::collections::BTreeMap;

use super::Span;

/// Durations are kept exactly until there are more different ones than this.
const EXACT_VALUES: usize = 4096;
/// From then on they keep this many binary digits, which is within 1%.
const SIGNIFICANT_BITS: u32 = 8;

#[derive(Default)]
pub struct Histogram {
    counts: BTreeMap<Span, u64>,
    total: u64,
    is_rounded: bool,
}

fn rounded(Span(millis): Span) -> Span {
    let dropped = (i64::BITS - millis.leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
    Span(millis >> dropped << dropped)
}

impl Histogram {
    pub fn add(&mut self, span: Span) {
        *self.counts.entry(if self.is_rounded { rounded(span) } else { span }).or_default() += 1;
        self.total += 1;
        if !self.is_rounded && self.counts.len() > EXACT_VALUES {
            self.is_rounded = true;
            for (span, count) in std::mem::take(&mut self.counts) {
                *self.counts.entry(rounded(span)).or_default() += count;
            }
        }
    }

    /// The least duration that `percent` of them do not exceed.
    pub fn percentile(&self, percent: u64) -> Option<Span> {
        let rank = (self.total * percent).div_ceil(100);
        let mut seen = 0;
        for (span, count) in &self.counts {
            seen += count;
            if seen >= rank {
                return Some(*span);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn up_to(count: i64) -> Histogram {
        let mut histogram = Histogram::default();
        (1..=count).for_each(|n| histogram.add(Span(n * 1001)));
        histogram
    }

    #[test]
    fn a_small_sample_is_exact() {
        assert_eq!(up_to(0).percentile(50), None);
        assert_eq!(up_to(20).percentile(50), Some(Span(10_010)));
        assert_eq!(up_to(20).percentile(95), Some(Span(19_019)));
    }

    #[test]
    fn a_large_one_is_close_and_stays_small() {
        let histogram = up_to(100_000);
        assert!(histogram.counts.len() < EXACT_VALUES);
        assert!((94_144_050..=95_095_000).contains(&histogram.percentile(95).unwrap().0));
    }
}

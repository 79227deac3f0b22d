//! Moments, durations and rates, in whole milliseconds.

use std::{fmt, ops, str::FromStr, time::Duration};

use super::{choice::as_text, text::shorten};

/// UTC milliseconds since 1970. Written as RFC 3339.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(pub i64);

impl Timestamp {
    /// The end of the year 9999, the last that RFC 3339 can write.
    pub const MAX: Self = Self(253_402_300_799_999);

    /// The time from `earlier` to this, or zero if there is none.
    pub fn since(self, earlier: Self) -> Span {
        Span(self.0.saturating_sub(earlier.0).max(0))
    }
}

impl ops::Add<Span> for Timestamp {
    type Output = Self;

    fn add(self, span: Span) -> Self {
        Self(self.0.saturating_add(span.0)).min(Self::MAX)
    }
}

impl ops::Sub<Span> for Timestamp {
    type Output = Self;

    fn sub(self, span: Span) -> Self {
        Self(self.0.saturating_sub(span.0))
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let since_1970 = Duration::from_millis(self.0.clamp(0, Self::MAX.0).unsigned_abs());
        humantime::format_rfc3339_millis(std::time::UNIX_EPOCH + since_1970).fmt(f)
    }
}

impl FromStr for Timestamp {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let time = humantime::parse_rfc3339(text).map_err(|error| error.to_string())?;
        Ok(Self(Span::from(time.duration_since(std::time::UNIX_EPOCH).unwrap_or_default()).0))
    }
}

as_text!(Timestamp);

/// A duration that is not negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span(pub i64);

const UNITS: [(&str, i64); 5] = [("d", 86_400_000), ("h", 3_600_000), ("m", 60_000), ("s", 1000), ("ms", 1)];

impl Span {
    pub const ZERO: Self = Self(0);
    const MAX: Self = Self::seconds(100 * 366 * 86_400);

    pub const fn seconds(seconds: i64) -> Self {
        Self(seconds * 1000)
    }

    pub fn duration(self) -> Duration {
        Duration::from_millis(self.0.unsigned_abs())
    }

    /// The two largest units, for people: "3h 5m".
    pub fn rough(self) -> String {
        let Some(index) = UNITS.iter().position(|(_, size)| self.0 >= *size) else { return "0s".to_owned() };
        let (unit, size) = UNITS[index];
        match UNITS[..4].get(index + 1).map(|(next, step)| (next, self.0 % size / step)) {
            Some((next, rest)) if rest > 0 => format!("{}{unit} {rest}{next}", self.0 / size),
            _ => format!("{}{unit}", self.0 / size),
        }
    }

    /// For options where zero would make no sense.
    pub fn positive(text: &str) -> Result<Self, String> {
        Some(text.parse()?).filter(|span| *span > Self::ZERO).ok_or_else(|| "it must be longer than 0".to_owned())
    }
}

impl From<Duration> for Span {
    fn from(duration: Duration) -> Self {
        Self(i64::try_from(duration.as_millis()).unwrap_or(i64::MAX))
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Lower case, because "5M" is far more often meant as minutes than as months.
        let lower = text.trim().to_ascii_lowercase();
        let duration = match lower.parse::<f64>() {
            Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
            Err(_) => humantime::parse_duration(&lower).ok(),
        };
        let span = duration.map(|duration| Self::from(duration.saturating_add(Duration::from_micros(500))));
        match span {
            Some(span) if span <= Self::MAX => Ok(span),
            Some(_) => Err(format!("'{}' is longer than 100 years", shorten(text, 40))),
            None => Err(format!("'{}' is not a duration such as 500ms, 30s, 15m, 2h or 7d", shorten(text, 40))),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match UNITS.iter().find(|(_, size)| self.0 != 0 && self.0 % size == 0) {
            Some((unit, size)) => write!(f, "{}{unit}", self.0 / size),
            None => f.write_str("0s"),
        }
    }
}

as_text!(Span);

/// A duration as JSON output has it: a number of seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seconds(pub Span);

impl serde::Serialize for Seconds {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Span(millis) if millis % 1000 == 0 => serializer.serialize_i64(millis / 1000),
            Span(millis) => serializer.serialize_f64(millis as f64 / 1000.0),
        }
    }
}

/// So many starts in a period: `10/1s`, `100/m`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    starts: u32,
    period: Span,
}

impl Rate {
    /// The least time between two starts, rounded up.
    pub fn gap(self) -> Span {
        Span((self.period.0 + i64::from(self.starts) - 1) / i64::from(self.starts))
    }
}

impl FromStr for Rate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (starts, period) = text.split_once('/')?;
            let count = if period.trim().starts_with(char::is_alphabetic) { "1" } else { "" };
            let period = Span::positive(&format!("{count}{}", period.trim())).ok()?;
            Some(Self { starts: starts.trim().parse().ok().filter(|starts| *starts > 0)?, period })
        };
        parse().ok_or_else(|| format!("'{}' is not a rate such as 10/1s or 100/m", shorten(text, 40)))
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.starts, self.period)
    }
}

as_text!(Rate);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const TYPED: &str = "( ?[-+]?[0-9]{0,21}([.e][0-9]{1,20})? ?(ms|s|m|h|d|w|y|ns|µs|months|M|/|\\PC)?){0,4}";

    proptest! {
        #![proptest_config(crate::model::seeded(1000))]

        #[test]
        fn whatever_is_accepted_is_written_back_unchanged(text in TYPED) {
            if let Ok(span) = text.parse::<Span>() {
                prop_assert!((Span::ZERO..=Span::MAX).contains(&span));
                prop_assert_eq!(span.to_string().parse(), Ok(span));
                prop_assert!(span.rough().parse::<Span>().unwrap() <= span);
            }
            if let Ok(rate) = text.parse::<Rate>() {
                prop_assert_eq!(rate.to_string().parse(), Ok(rate));
            }
        }

        #[test]
        fn a_duration_is_the_sum_of_its_parts(parts in prop::collection::vec((0..5000i64, 0..UNITS.len()), 1..4)) {
            let text: String = parts.iter().map(|(count, unit)| format!("{count}{} ", UNITS[*unit].0)).collect();
            let millis = parts.iter().map(|(count, unit)| count * UNITS[*unit].1).sum();
            prop_assert_eq!(text.parse(), Ok(Span(millis)));
            prop_assert_eq!(format!("{}.{:03}", millis / 1000, millis % 1000).parse(), Ok(Span(millis)));
        }

        #[test]
        fn a_gap_is_the_shortest_that_keeps_to_the_rate(starts in 1..100_000i64, period in 1..100_000_000i64) {
            let gap = format!("{starts}/{period}ms").parse::<Rate>().unwrap().gap().0;
            prop_assert!(gap * starts >= period && (gap - 1) * starts < period);
        }
    }

    #[test]
    fn durations_read_as_people_write_them() {
        for (text, millis) in [("500ms", 500), ("0.3", 300), ("1h 30m", 5_400_000), ("5M", 300_000), ("0", 0)] {
            assert_eq!(text.parse(), Ok(Span(millis)), "{text}");
            assert_eq!(Span(millis).to_string().parse(), Ok(Span(millis)));
        }
        for text in ["", "-1", "nan", "inf", "soon", "1e300", "999999999999d"] {
            assert!(text.parse::<Span>().is_err(), "{text}");
        }
    }

    #[test]
    fn rough_durations_keep_two_units() {
        let rough = [0, 40, 1500, 61_000, 90_061_000].map(|millis| Span(millis).rough());
        assert_eq!(rough, ["0s", "40ms", "1s", "1m 1s", "1d 1h"]);
    }

    #[test]
    fn a_rate_never_rounds_its_gap_down() {
        assert_eq!("3/s".parse::<Rate>().unwrap().gap(), Span(334));
        for text in ["0/s", "5/0", "5", "/s", "5/"] {
            assert!(text.parse::<Rate>().is_err(), "{text}");
        }
    }
}

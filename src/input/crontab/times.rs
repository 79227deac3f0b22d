//! The times of a crontab's line, as an expression that means the same to a schedule.

use crate::model::{AT_BOOT, Error, Result, nearest, text::shorten};

const WORDS: [&str; 8] = [AT_BOOT, "@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

pub struct Field {
    what: &'static str,
    low: u32,
    high: u32,
    /// From `low` on.
    names: &'static [&'static str],
}

pub const FIELDS: [Field; 5] = [
    Field { what: "minute", low: 0, high: 59, names: &[] },
    Field { what: "hour", low: 0, high: 23, names: &[] },
    Field { what: "day of the month", low: 1, high: 31, names: &[] },
    Field { what: "month", low: 1, high: 12, names: &MONTHS },
    Field { what: "weekday", low: 0, high: 7, names: &WEEKDAYS },
];

/// A word such as `@daily`.
pub fn word(text: &str) -> Result<String> {
    let lower = text.to_ascii_lowercase();
    if WORDS.contains(&lower.as_str()) {
        return Ok(lower);
    }
    let hint = nearest(&lower, WORDS)
        .map_or(format!("there are {}", WORDS.join(", ")), |near| format!("did you mean {near}?"));
    Err(Error::usage(format!("cron has no time '{}'", shorten(text, 40))).hint(hint))
}

impl Field {
    /// The field as it was written, apart from what schedules spell differently. `seed` picks a value for cronie's `~`.
    pub fn read(&self, text: &str, seed: u64) -> Result<String> {
        let items: Option<Vec<_>> = text.split(',').map(|item| self.item(item, seed)).collect();
        items.map(|items| items.join(",")).ok_or_else(|| {
            let Self { what, low, high, .. } = self;
            Error::usage(format!("'{}' is not a valid {what}", shorten(text, 40))).hint(format!(
                "a job is minute, hour, day, month, weekday and command; this field takes {low} to {high}, *, \
                 rising ranges, lists, and a /STEP after a range or *"
            ))
        })
    }

    fn item(&self, text: &str, seed: u64) -> Option<String> {
        let (range, step) = match text.split_once('/') {
            Some((range, step)) => (range, Some(number(step).filter(|step| *step > 0)?)),
            None => (text, None),
        };
        let (range, span) = if range == "*" {
            (range.to_owned(), self.high - self.low)
        } else if let Some((first, last)) = range.split_once('~') {
            let bound = |text: &str, default| if text.is_empty() { Some(default) } else { Some(self.value(text)?.0) };
            let (first, last) = (bound(first, self.low)?, bound(last, self.high)?);
            let choices = step.unwrap_or(u32::MAX).min(last.checked_sub(first)? + 1);
            let chosen = first + (seed % u64::from(choices)) as u32;
            if step.is_none() {
                return Some(chosen.to_string());
            }
            (format!("{chosen}-{last}"), last - chosen)
        } else if let Some((first, last)) = range.split_once('-') {
            let (first, mut last) = (self.value(first)?, self.value(last)?);
            // Sunday is both 0 and 7, so a range of weekdays may end in either.
            if self.names == WEEKDAYS && first.0 > 0 && last.0 == 0 {
                last = (7, "7");
            }
            (format!("{}-{}", first.1, last.1), last.0.checked_sub(first.0)?)
        } else {
            return self.value(range).filter(|_| step.is_none()).map(|(_, spelled)| spelled.to_owned());
        };
        // A step beyond the range leaves only its start: `*/90` is once an hour.
        Some(match step {
            Some(step) => format!("{range}/{}", step.min(span + 1)),
            None => range,
        })
    }

    fn value<'a>(&self, text: &'a str) -> Option<(u32, &'a str)> {
        if let Some(number) = number(text) {
            return (self.low..=self.high).contains(&number).then_some((number, text));
        }
        let lower = text.to_ascii_lowercase();
        let place = self.names.iter().position(|name| lower.len() >= 3 && name.starts_with(&lower))?;
        Some((self.low + place as u32, &text[..3]))
    }
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

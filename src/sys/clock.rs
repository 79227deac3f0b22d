//! The wall clock and the local time zone. This is the only module that uses chrono.

use std::time::{SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime, TimeZone};

use crate::model::{Span, Timestamp, text::shorten};

pub fn now() -> Timestamp {
    Timestamp(Span::from(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()).0)
}

/// Reads RFC 3339, or a date and time in the local zone.
pub fn parse_time(text: &str) -> Result<Timestamp, String> {
    let text = text.trim();
    let spaced = text.replacen(['T', 't'], " ", 1);
    // As `date -Iminutes` and `date '+%F %T %z'` write an offset.
    let with_offset = |format| DateTime::parse_from_str(&spaced, format);
    let zoned = DateTime::parse_from_rfc3339(text)
        .or_else(|_| with_offset("%Y-%m-%d %H:%M:%S%.f %#z"))
        .or_else(|_| with_offset("%Y-%m-%d %H:%M %#z"));
    let millis = match zoned {
        Ok(time) => time.timestamp_millis(),
        Err(_) => {
            let naive = ["%Y-%m-%d %H:%M:%S%.f", "%Y-%m-%d %H:%M"]
                .iter()
                .find_map(|format| NaiveDateTime::parse_from_str(&spaced, format).ok())
                .or_else(|| NaiveDate::parse_from_str(text, "%Y-%m-%d").ok()?.and_hms_opt(0, 0, 0))
                .ok_or_else(|| {
                    format!("'{}' is not a time such as '2026-03-01 14:30' or 2026-03-01T14:30:00Z", shorten(text, 40))
                })?;
            // Of a repeated hour, the first. What chrono calls the earliest is the one with the lower offset.
            let both = Local.from_local_datetime(&naive);
            let local = both.earliest().min(both.latest());
            local.ok_or_else(|| format!("the clocks skip {text} in this time zone"))?.timestamp_millis()
        }
    };
    let in_range = (0..=Timestamp::MAX.0).contains(&millis);
    in_range.then_some(Timestamp(millis)).ok_or_else(|| format!("{text} is not in the years 1970 to 9999"))
}

/// A time, or a duration that means so long ago.
pub fn parse_since(text: &str) -> Result<Timestamp, String> {
    text.parse::<Span>()
        .map(|ago| now() - ago)
        .or_else(|_| parse_time(text).map_err(|error| format!("{error}, or a duration such as 2h")))
}

/// The date of an HTTP header.
pub fn parse_http_date(text: &str) -> Option<Timestamp> {
    DateTime::parse_from_rfc2822(text).ok().map(|time| Timestamp(time.timestamp_millis()))
}

/// For people who may be in another zone.
pub fn local_with_offset(time: Timestamp) -> String {
    let zoned = Local.timestamp_millis_opt(time.0).single();
    zoned.map_or_else(|| time.to_string(), |zoned| zoned.format("%Y-%m-%d %H:%M:%S %z").to_string())
}

/// For people: the local date and time, to the second.
pub fn local(time: Timestamp) -> String {
    match Local.timestamp_millis_opt(time.0).single() {
        Some(local) => local.format("%Y-%m-%d %H:%M:%S").to_string(),
        None => time.to_string(),
    }
}

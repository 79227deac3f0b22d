//! The wall clock, and times as people read and write them in the local time zone.

use std::{
    sync::atomic::{AtomicI64, Ordering},
    time::{SystemTime, UNIX_EPOCH},
};

use jiff::{
    SignedDuration,
    civil::{Date, DateTime, Time},
    fmt::{rfc2822, strtime},
    tz::{AmbiguousOffset, Offset, TimeZone},
};

use crate::model::{Span, Timestamp, text::shorten};

/// Conversions count from this, because jiff's own timestamps end a day before [`Timestamp::MAX`].
const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

/// What to add to this host's clock to get the store's, in milliseconds.
static OFFSET: AtomicI64 = AtomicI64::new(0);

/// Less than this is as likely to be the network's delay.
const LEAST_CORRECTION: u64 = 50;

/// The time by the store's clock, which on one host is the system's.
pub fn now() -> Timestamp {
    Timestamp(system_now().0.saturating_add(OFFSET.load(Ordering::Relaxed)))
}

/// Has [`now`] agree with a server's clock, which has just read `time`, so that all hosts go by one.
pub fn follow(time: Timestamp) {
    if time.0.abs_diff(now().0) >= LEAST_CORRECTION {
        OFFSET.store(time.0.saturating_sub(system_now().0), Ordering::Relaxed);
    }
}

/// A clock that is never set, and goes on while the host is suspended.
pub fn since_boot() -> std::time::Duration {
    #[cfg(target_os = "linux")]
    let clock = rustix::time::ClockId::Boottime;
    #[cfg(not(target_os = "linux"))]
    let clock = rustix::time::ClockId::Monotonic;
    rustix::time::clock_gettime(clock).try_into().unwrap_or_default()
}

fn system_now() -> Timestamp {
    Timestamp(Span::from(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()).0)
}

/// Reads RFC 3339, or a date and time in the local zone.
pub fn parse_time(text: &str) -> Result<Timestamp, String> {
    let text = text.trim();
    let Some((civil, offset)) = parse_civil(text) else {
        return Err(format!(
            "'{}' is not a time such as '2026-03-01 14:30' or 2026-03-01T14:30:00Z",
            shorten(text, 40)
        ));
    };
    let offset = match offset {
        Some(offset) => offset,
        None => match TimeZone::system().to_ambiguous_timestamp(civil).offset() {
            AmbiguousOffset::Unambiguous { offset } => offset,
            // A time in an hour that the clocks repeat means its first occurrence.
            AmbiguousOffset::Fold { before, .. } => before,
            AmbiguousOffset::Gap { .. } => return Err(format!("the clocks skip {text} in this time zone")),
        },
    };
    let since_epoch = civil.duration_since(EPOCH) - SignedDuration::from_secs(offset.seconds().into());
    if since_epoch.is_negative() || since_epoch.as_millis() > Timestamp::MAX.0.into() {
        return Err(format!("{text} is not in the years 1970 to 9999"));
    }
    Ok(Timestamp(since_epoch.as_millis() as i64))
}

/// The date and time that `text` names, and its offset from UTC if it has one.
fn parse_civil(text: &str) -> Option<(DateTime, Option<Offset>)> {
    if let Ok(date) = strtime::parse("%Y-%m-%d", text) {
        return Some((date.to_datetime().ok()?, None));
    }
    let mut text = text.replacen(['T', 't'], " ", 1).replacen(['Z', 'z'], "+00", 1).replacen('\u{2212}', "-", 1);
    // RFC 3339 allows any number of decimals, and jiff reads nine.
    if let Some(point) = text.find('.') {
        let decimals = text[point + 1..].bytes().take_while(u8::is_ascii_digit).count();
        text.drain(point + 1 + decimals.min(9)..point + 1 + decimals);
    }
    for time in ["%H:%M:%S%.f", "%H:%M"] {
        // An offset may be written +01:00, +01 or +0100, as the options of `date` write it.
        for offset in ["", "%:::z", "%z"] {
            if let Ok(parsed) = strtime::parse(format!("%Y-%m-%d {time} {offset}").trim_end(), &text) {
                return Some((parsed.to_datetime().ok()?, parsed.offset()));
            }
        }
    }
    None
}

/// A time, a duration that means so long ago, the latest such time of day, `today` or `yesterday`.
pub fn parse_since(text: &str) -> Result<Timestamp, String> {
    if let Some(time) = parse_recent(text.trim(), now(), &TimeZone::system()) {
        return Ok(time);
    }
    text.parse::<Span>().map(|ago| now() - ago).or_else(|_| {
        parse_time(text).map_err(|error| format!("{error}, or a duration such as 2h, or 03:00, today or yesterday"))
    })
}

/// Reads the forms whose meaning depends on the local date. A day stands for its start.
fn parse_recent(text: &str, now: Timestamp, zone: &TimeZone) -> Option<Timestamp> {
    let on = |date: Date, time: Time| {
        let civil = date.to_datetime(time);
        let offset = match zone.to_ambiguous_timestamp(civil).offset() {
            AmbiguousOffset::Unambiguous { offset } => offset,
            AmbiguousOffset::Fold { before, .. } | AmbiguousOffset::Gap { before, .. } => before,
        };
        Some(Timestamp(offset.to_timestamp(civil).ok()?.as_millisecond()))
    };
    let instant = jiff::Timestamp::from_millisecond(now.0).ok()?;
    let today = zone.to_offset(instant).to_datetime(instant).date();
    let yesterday = today.yesterday().ok()?;
    if text.eq_ignore_ascii_case("today") {
        return on(today, Time::midnight());
    }
    if text.eq_ignore_ascii_case("yesterday") {
        return on(yesterday, Time::midnight());
    }
    let time = strtime::parse("%H:%M:%S", text).or_else(|_| strtime::parse("%H:%M", text)).ok()?.to_time().ok()?;
    let at_today = on(today, time)?;
    if at_today <= now { Some(at_today) } else { on(yesterday, time) }
}

/// Reads the date in an HTTP header, in today's form or in the two older ones that a client must accept.
pub fn parse_http_date(text: &str) -> Option<Timestamp> {
    let older = |format| strtime::parse(format, text).ok()?.to_datetime().ok();
    let time = rfc2822::DateTimeParser::new().parse_timestamp(text).ok().or_else(|| {
        let utc = older("%A, %d-%b-%y %H:%M:%S GMT").or_else(|| older("%a %b %e %H:%M:%S %Y"))?;
        jiff::tz::Offset::UTC.to_timestamp(utc).ok()
    })?;
    Some(Timestamp(time.as_millisecond()))
}

/// The local date and time with its offset, for readers who may be in another zone.
pub fn local_with_offset(time: Timestamp) -> String {
    format_local(time, "%Y-%m-%d %H:%M:%S %z").unwrap_or_else(|| time.to_string())
}

/// The local date and time, to the second.
pub fn local(time: Timestamp) -> String {
    format_local(time, "%Y-%m-%d %H:%M:%S").unwrap_or_else(|| time.to_string())
}

/// The local time to the minute, with the month and day unless they are today's.
pub fn local_brief(time: Timestamp) -> String {
    let is_today = format_local(time, "%F") == format_local(now(), "%F");
    format_local(time, if is_today { "%H:%M" } else { "%m-%d %H:%M" }).unwrap_or_else(|| time.to_string())
}

fn format_local(time: Timestamp, format: &str) -> Option<String> {
    let instant = jiff::Timestamp::from_millisecond(time.0).unwrap_or(jiff::Timestamp::MAX);
    let offset = TimeZone::system().to_offset(instant);
    let since_epoch = SignedDuration::from_millis(time.0) + SignedDuration::from_secs(offset.seconds().into());
    let mut fields = strtime::BrokenDownTime::from(EPOCH.checked_add(since_epoch).ok()?);
    fields.set_offset(Some(offset));
    fields.to_string(format).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_read_however_it_is_written() {
        for text in [
            "2026-03-01T13:30:00Z",
            "2026-03-01t13:30z",
            "2026-03-01T14:30:00.000+01:00",
            "2026-03-01T14:30+01:00",
            "2026-03-01 14:30:00 +0100",
            "2026-3-1 8:30 -05",
            "2026-03-01T08:30:00.0000000001\u{2212}05:00",
        ] {
            assert_eq!(parse_time(text), "2026-03-01T13:30:00Z".parse(), "{text}");
        }
    }

    #[test]
    fn a_time_of_day_is_the_latest_such_time() {
        // The clocks went forward at 02:00 that day.
        let now = "2026-03-29T08:00:00Z".parse().unwrap();
        let zone = TimeZone::get("Europe/Berlin").unwrap();
        for (text, meant) in [
            ("03:00", "2026-03-29T01:00:00Z"),
            ("10:00:01", "2026-03-28T09:00:01Z"),
            ("today", "2026-03-28T23:00:00Z"),
            ("Yesterday", "2026-03-27T23:00:00Z"),
        ] {
            assert_eq!(parse_recent(text, now, &zone), meant.parse().ok(), "{text}");
        }
        assert_eq!(parse_recent("25:00", now, &zone), None);
    }

    #[test]
    fn times_run_from_1970_to_the_end_of_9999() {
        assert_eq!(parse_time("1970-01-01T00:00:00Z"), Ok(Timestamp(0)));
        assert_eq!(parse_time("9999-12-31T23:59:59.999Z"), Ok(Timestamp::MAX));
        for text in ["1969-12-31T23:59:59Z", "9999-12-31T23:59:59-01:00", "2026-02-30", "2026-03-01 14", "14:30"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}

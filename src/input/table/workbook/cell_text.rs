//! Writes the value of a cell as text.

use calamine::{DataRef, ExcelDateTime};

use super::number_format::NumberFormat;

const MILLIS_A_DAY: f64 = 86_400_000.0;

pub fn text_of(value: &DataRef, format: &NumberFormat) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number_text(*number, format),
        DataRef::Bool(true) => "TRUE".to_owned(),
        DataRef::Bool(false) => "FALSE".to_owned(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) if format.is_amount() => number_text(time.as_f64(), format),
        DataRef::DateTime(time) => time_text(time, format),
    }
}

/// Spreadsheets show 15 digits, which hides the error of binary fractions: 0.1 + 0.2 is 0.3.
fn number_text(number: f64, format: &NumberFormat) -> String {
    let shown = if number.fract() == 0.0 { number } else { format!("{number:.14e}").parse().unwrap_or(number) };
    let digits = shown.abs().to_string();
    let zeros = format.leading_zeros(shown, digits.find('.').unwrap_or(digits.len()));
    [sign(shown), &"0".repeat(zeros), &digits].concat()
}

fn sign(number: f64) -> &'static str {
    if number < 0.0 { "-" } else { "" }
}

fn time_text(time: &ExcelDateTime, format: &NumberFormat) -> String {
    /// The days up to the year 10000.
    const DAYS: std::ops::Range<f64> = 0.0..2_957_004.0;
    let days = time.as_f64();
    let millis = (days * MILLIS_A_DAY).round();
    if time.is_duration() {
        return jiff::SignedDuration::from_millis(millis as i64).to_string();
    }
    // Hours that add up past 24:00 are no day in 1900. Far more of them are a real date, of which the time is shown.
    if (0.0..1.0).contains(&days) || (format.is_time() && days.abs() < 3650.0) {
        return [sign(millis), &clock_text(millis.abs() as u64)].concat();
    }
    if !DAYS.contains(&days) {
        return number_text(days, format);
    }
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let seconds = (u64::from(hour) * 60 + u64::from(minute)) * 60 + u64::from(second);
    match seconds * 1000 + u64::from(milli) {
        0 => date,
        millis => format!("{date}T{}", clock_text(millis)),
    }
}

fn clock_text(millis: u64) -> String {
    let seconds = millis / 1000;
    let clock = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    match millis % 1000 {
        0 => clock,
        fraction => format!("{clock}.{fraction:03}"),
    }
}

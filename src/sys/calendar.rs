//! Cron expressions, in the time zones that the system knows.

use croner::{
    Cron,
    parser::{CronParser, FixedTimeRule, Seconds, Year},
};
use jiff::tz::TimeZone;

use crate::model::{Error, Result, Timestamp, nearest, text::shorten};

pub struct Calendar {
    cron: Cron,
    zone: TimeZone,
}

/// The name of the local zone, if it has one.
pub fn local_zone() -> Option<String> {
    TimeZone::system().iana_name().map(str::to_owned)
}

/// Reads an expression as Debian's cron does.
fn parse_cron(expression: &str) -> Result<Cron> {
    // A match of either the day or the weekday suffices, unless one of them starts with a star.
    let fields: Vec<_> = expression.split_whitespace().collect();
    let needs_both = matches!(fields[..], [.., day, _, weekday] if day.starts_with('*') || weekday.starts_with('*'));
    // A job runs once at its wall-clock time however the clocks change, unless a field of its time starts with a
    // wildcard. croner's nearest rule would also exempt a stepped range, such as 2-22/4.
    let is_fixed_time = matches!(&fields[..], [time @ .., _, _, _] if time.iter().all(|field| field.starts_with(|c: char| c.is_ascii_digit())));
    let parser = CronParser::builder()
        .seconds(Seconds::Optional)
        .year(Year::Disallowed)
        .sloppy_ranges(true)
        .dom_and_dow(needs_both)
        .fixed_time_rule(if is_fixed_time { FixedTimeRule::All } else { FixedTimeRule::NoWildcard })
        .build();
    parser.parse(&shorten(expression, 1000)).map_err(|error| {
        Error::usage(format!("'{}' is not a cron expression: {error}", shorten(expression, 60)))
            .hint("give minute (0-59), hour (0-23), day, month and weekday, such as '30 2 * * MON-FRI', or @daily")
    })
}

fn unknown_zone(name: &str) -> Error {
    let known = jiff::tz::db().available().map(|name| name.as_str().to_owned());
    let hint = match nearest(name, known) {
        Some(near) => format!("did you mean '{near}'?"),
        None => "give one such as Europe/Berlin or UTC".to_owned(),
    };
    Error::usage(format!("there is no time zone '{}'", shorten(name, 60))).hint(hint)
}

impl Calendar {
    pub fn new(expression: &str, zone: Option<&str>) -> Result<Self> {
        let cron = parse_cron(expression)?;
        let zone = match zone {
            Some(name) => TimeZone::get(name).map_err(|_| unknown_zone(name))?,
            None => TimeZone::system(),
        };
        Ok(Self { cron, zone })
    }

    pub fn next_after(&self, time: Timestamp) -> Option<Timestamp> {
        let second = jiff::Timestamp::from_second(time.0.div_euclid(1000)).ok()?;
        let next = self.cron.find_next_occurrence(&second.to_zoned_datetime(self.zone.clone()), false).ok()?;
        Some(Timestamp(next.timestamp().as_millisecond()))
    }

    /// Whether it names particular times of day, which a small change of the clock must not repeat.
    pub fn is_fixed_time(&self) -> bool {
        self.cron.determine_job_type() == croner::JobType::FixedTime
    }
}

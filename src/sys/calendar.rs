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

impl Calendar {
    pub fn new(expression: &str, zone: Option<&str>) -> Result<Self> {
        // Debian's cron runs a job at its wall-clock time once, however the clocks change, unless
        // its minute or hour is a wildcard.
        let parser = CronParser::builder().seconds(Seconds::Optional).year(Year::Disallowed).sloppy_ranges(true);
        // For it, either the day or the weekday suffices, unless one of them starts with a star.
        let fields: Vec<_> = expression.split_whitespace().collect();
        let parser = parser.dom_and_dow(
            matches!(fields[..], [.., day, _, weekday] if day.starts_with('*') || weekday.starts_with('*')),
        );
        let cron =
            parser.fixed_time_rule(FixedTimeRule::NoWildcard).build().parse(&shorten(expression, 1000)).map_err(
                |error| {
                    Error::usage(format!("'{}' is not a cron expression: {error}", shorten(expression, 60))).hint(
                    "give minute (0-59), hour (0-23), day, month and weekday, such as '30 2 * * MON-FRI', or @daily",
                )
                },
            )?;
        let unknown = |name: &str| {
            let near = nearest(name, jiff::tz::db().available().map(|name| name.as_str().to_owned()));
            Error::usage(format!("there is no time zone '{}'", shorten(name, 60))).hint(
                near.map_or("give one such as Europe/Berlin or UTC".to_owned(), |near| {
                    format!("did you mean '{near}'?")
                }),
            )
        };
        let zone =
            zone.map_or_else(|| Ok(TimeZone::system()), |name| TimeZone::get(name).map_err(|_| unknown(name)))?;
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

//! When a failed message runs again.

use super::{Retry, Settings, Slot, Span, Timestamp};

/// The time of the next try, or `None` if there is none left. The slot has this failure counted.
/// `now` and the slot's first failure are by a clock that leaves outages out. `asked` is the wait that the handler asked for, and `jitter` lies in `0..1`.
pub fn next_try(settings: &Settings, slot: &Slot, now: Timestamp, asked: Span, jitter: f64) -> Option<Timestamp> {
    if settings.max_attempts.is_some_and(|most| slot.failures >= most) {
        return None;
    }
    let interval = settings.retry_interval();
    let wait = match settings.retry() {
        Retry::None => return None,
        Retry::Interval => interval,
        Retry::Backoff => {
            let doubled = interval.0 as f64 * 2f64.powi(slot.failures.saturating_sub(1).min(60) as i32);
            // Jitter only lengthens the wait, so that the interval is a floor.
            Span((doubled * (1.0 + jitter / 4.0)) as i64).min(settings.retry_max_interval())
        }
    };
    let due = now + wait.max(asked);
    let deadline = settings.retry_expiry().map(|expiry| slot.first_failure.unwrap_or(now) + expiry);
    deadline.is_none_or(|deadline| due <= deadline).then_some(due)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds at which a message that always fails at once is tried.
    fn tries(settings: &Settings) -> Vec<i64> {
        let mut slot = Slot { first_failure: Some(Timestamp(0)), ..Slot::default() };
        let next = |now: &Timestamp| {
            slot.failures += 1;
            next_try(settings, &slot, *now, Span::ZERO, 0.0)
        };
        std::iter::successors(Some(Timestamp(0)), next).map(|time| time.0 / 1000).collect()
    }

    #[test]
    fn the_default_interval_fits_four_retries_into_the_hour() {
        assert_eq!(tries(&Settings::default()), [0]);
        assert_eq!(
            tries(&Settings { retry: Some(Retry::Interval), ..Settings::default() }),
            [0, 900, 1800, 2700, 3600]
        );
    }

    #[test]
    fn backoff_doubles_up_to_its_cap() {
        let settings =
            Settings { max_attempts: Some(6), retry_max_interval: Some(Span::seconds(5)), ..Settings::default() };
        assert_eq!(tries(&settings), [0, 1, 3, 7, 12, 17]);
    }
}

//! When schedules fire: across daylight-saving changes, missed times and a clock that is set back.

use std::cell::RefCell;

use crate::{
    catalog,
    engine::{agenda::Agenda, schedules},
    model::{Alert, Firing, Missed, Result, Schedule, ScheduleState, Span, Timestamp},
    notice::{Coverage, alerts},
    store::{Scope, Tx, tests::TestStore},
};

fn time(text: &str) -> Timestamp {
    format!("{text}:00Z").parse().unwrap()
}

fn cron(expression: &str, zone: &str) -> Schedule {
    Schedule { cron: Some(expression.to_owned()), tz: Some(zone.to_owned()), ..Schedule::default() }
}

fn hourly() -> Schedule {
    Schedule { every: Some(Span::seconds(3600)), ..Schedule::default() }
}

fn count_messages(tx: &Tx) -> Result<i64> {
    Ok(tx.all_counts()?.values().map(|counts| counts.unfinished()).sum())
}

impl TestStore {
    fn with_schedule(schedule: Schedule, now: &str) -> Self {
        let test = Self::new(time(now));
        let schedule = Schedule { name: "s".to_owned(), ..schedule };
        test.store.write(Scope::All, |tx| catalog::add(tx, schedule.clone())).unwrap();
        test
    }

    /// Two workers start at `from`, and look every quarter of an hour. Returns the UTC times of the firings.
    fn watch(&self, from: &str, to: &str) -> Vec<String> {
        let other = self.another();
        let mut agendas = [Agenda::default(), Agenda::default()];
        let mut fired = Vec::new();
        for now in (time(from).0..=time(to).0).step_by(15 * 60_000).map(Timestamp) {
            self.set_time(now);
            for (store, agenda) in [&self.store, &other].into_iter().zip(&mut agendas) {
                let added = store.write(Scope::All, |tx| {
                    let before = count_messages(tx)?;
                    let mut agenda = agenda.clone();
                    agenda.fire_due(tx, time(from), &mut Vec::new())?;
                    Ok((count_messages(tx)? - before, agenda))
                });
                let (added, planned) = added.unwrap();
                *agenda = planned;
                fired.extend((0..added).map(|_| now.to_string()[8..16].replace('T', " ")));
            }
        }
        fired
    }
}

fn firings(schedule: Schedule, from: &str, to: &str) -> Vec<String> {
    TestStore::with_schedule(schedule, from).watch(from, to)
}

// Berlin skips from 02:00 to 03:00 at 01:00 UTC on 29 March 2026, and repeats that hour at 01:00 UTC on 25 October.

#[test]
fn a_time_that_spring_skips_fires_right_after_the_change() {
    let fired = firings(cron("30 2 * * *", "Europe/Berlin"), "2026-03-28T00:00", "2026-03-30T03:00");
    assert_eq!(fired, ["28 01:30", "29 01:00", "30 00:30"]);
    let fired = firings(cron("30 2 * * *", "America/New_York"), "2026-03-08T00:00", "2026-03-09T08:00");
    assert_eq!(fired, ["08 07:00", "09 06:30"]);
}

#[test]
fn a_time_that_autumn_repeats_fires_once() {
    let fired = firings(cron("30 2 * * *", "Europe/Berlin"), "2026-10-24T00:00", "2026-10-26T03:00");
    assert_eq!(fired, ["24 00:30", "25 00:30", "26 01:30"]);
    let fired = firings(cron("0,30 2,3 * * *", "Europe/Berlin"), "2026-10-24T23:00", "2026-10-25T04:00");
    assert_eq!(fired, ["25 00:00", "25 00:30", "25 02:00", "25 02:30"]);
}

#[test]
fn a_late_firing_inside_the_repeated_hour_is_not_followed_by_another() {
    let test = TestStore::with_schedule(cron("30 2 * * *", "Europe/Berlin"), "2026-10-24T23:00");
    assert_eq!(test.watch("2026-10-25T01:15", "2026-10-25T04:00"), ["25 01:15"]);
}

#[test]
fn wildcards_and_intervals_keep_their_beat_through_both_changes() {
    for day in ["2026-03-29", "2026-10-25"] {
        let (from, to) = (format!("{day}T00:00"), format!("{day}T03:00"));
        let hours = |minute: &str, hours: [u8; 3]| hours.map(|hour| format!("{} 0{hour}:{minute}", &day[8..]));
        assert_eq!(firings(cron("30 * * * *", "Europe/Berlin"), &from, &to), hours("30", [0, 1, 2]));
        assert_eq!(firings(hourly(), &from, &to), hours("00", [1, 2, 3]));
    }
}

#[test]
fn a_day_and_a_weekday_each_suffice_unless_one_starts_with_a_star() {
    assert_eq!(firings(cron("0 0 */2 * TUE,WED", "UTC"), "2026-06-01T00:00", "2026-06-05T01:00"), ["03 00:00"]);
    let fired = firings(cron("0 0 2 * THU", "UTC"), "2026-06-01T00:00", "2026-06-04T01:00");
    assert_eq!(fired, ["02 00:00", "04 00:00"]);
}

#[test]
fn missed_times_fire_once_or_are_skipped() {
    for (missed, expected) in [(Missed::Once, &["01 05:15", "01 06:00"][..]), (Missed::Skip, &["01 06:00"])] {
        for schedule in [hourly(), cron("0 * * * *", "UTC")] {
            let test = TestStore::with_schedule(Schedule { missed, ..schedule }, "2026-06-01T00:00");
            assert_eq!(test.watch("2026-06-01T05:15", "2026-06-01T06:30"), expected);
        }
    }
}

#[test]
fn times_that_pass_while_it_is_stopped_are_not_made_up() {
    let test = TestStore::with_schedule(cron("0 * * * *", "UTC"), "2026-06-01T00:00");
    test.store.write(Scope::All, |tx| schedules::switch(tx, "s", true)).unwrap();
    assert!(test.watch("2026-06-01T00:00", "2026-06-01T02:15").is_empty());
    test.store.write(Scope::All, |tx| schedules::switch(tx, "s", false)).unwrap();
    assert_eq!(test.watch("2026-06-01T02:15", "2026-06-01T03:15"), ["01 03:00"]);
}

#[test]
fn a_clock_set_back_repeats_a_fixed_time_only_after_a_large_correction() {
    let test = TestStore::with_schedule(cron("0 12 * * *", "UTC"), "2026-06-01T11:00");
    assert_eq!(test.watch("2026-06-01T11:00", "2026-06-01T12:15"), ["01 12:00"]);
    assert!(test.watch("2026-06-01T11:00", "2026-06-01T12:15").is_empty());
    assert_eq!(test.watch("2026-06-01T06:00", "2026-06-01T12:15"), ["01 12:00"]);
}

#[test]
fn a_clock_set_back_does_not_silence_an_interval() {
    let test = TestStore::with_schedule(hourly(), "2026-06-01T12:00");
    assert_eq!(test.watch("2026-06-01T10:00", "2026-06-01T11:15"), ["01 11:00"]);
}

#[test]
fn a_stepped_range_is_a_fixed_time_and_a_stepped_star_is_not() {
    let fired =
        |expression, from, to| TestStore::with_schedule(cron(expression, "Europe/Berlin"), from).watch(from, to);
    let spring = |expression| fired(expression, "2027-03-27T23:45", "2027-03-28T03:00");
    let autumn = |expression| fired(expression, "2027-10-30T23:45", "2027-10-31T02:00");
    for expression in ["30 2-22/4 * * *", "30 2,6-22/4 * * *", "30-59/30 2 * * *", "0 30 2-22/4 * * *"] {
        assert_eq!(spring(expression), ["28 01:00"], "{expression}");
        assert_eq!(autumn(expression), ["31 00:30"], "{expression}");
    }
    assert_eq!(spring("30 */2 * * *"), ["28 02:30"]);
    assert_eq!(autumn("30 */2 * * *"), ["31 00:30", "31 01:30"]);
    assert_eq!(autumn("@hourly"), ["31 00:00", "31 01:00", "31 02:00"]);
}

fn is_overdue(test: &TestStore, coverage: &mut Coverage, now: &str) -> bool {
    test.set_time(time(now));
    let remembered = RefCell::new(coverage);
    test.store.write(Scope::All, |tx| alerts::evaluate(tx, &mut remembered.borrow_mut())).unwrap();
    let is_firing = !test.store.read(|tx| tx.list::<Firing>()).unwrap().is_empty();
    assert_eq!(is_firing, !test.store.read(alerts::breaches).unwrap().is_empty(), "a fresh look differs at {now}");
    is_firing
}

fn add_auto_alert(test: &TestStore) {
    let alert = r#"{"name": "a", "schedule": "*", "overdue": "auto", "notify-exec": "true"}"#;
    test.store.write(Scope::All, |tx| catalog::add(tx, serde_json::from_str::<Alert>(alert).unwrap())).unwrap();
}

#[test]
fn auto_is_overdue_once_two_firings_have_fallen_due() {
    // 5 June 2026 is a Friday.
    for (schedule, before, at) in [
        (cron("30 2 * * MON-FRI", "UTC"), "2026-06-09T02:29", "2026-06-09T02:30"),
        (hourly(), "2026-06-05T13:59", "2026-06-05T14:00"),
    ] {
        let test = TestStore::with_schedule(schedule, "2026-06-05T12:00");
        let coverage = &mut Coverage::default();
        add_auto_alert(&test);
        assert!(!is_overdue(&test, coverage, before));
        assert!(is_overdue(&test, coverage, at));
        let succeed = |tx: &Tx| tx.save(&ScheduleState { last_success: Some(tx.now), ..schedules::state(tx, "s")? });
        test.store.write(Scope::All, succeed).unwrap();
        assert!(!is_overdue(&test, coverage, at));
        assert!(is_overdue(&test, coverage, "2026-06-12T00:00"));
    }
}

#[test]
fn schedules_that_are_not_due_are_not_read() {
    let requests = |count: usize| {
        let test = TestStore::new(time("2026-06-01T00:00"));
        let add = |tx: &Tx, n| catalog::add(tx, Schedule { name: format!("s{n}"), ..hourly() }).map(drop);
        test.store.write(Scope::All, |tx| (0..count).try_for_each(|n| add(tx, n))).unwrap();
        add_auto_alert(&test);
        let memory = RefCell::new((Agenda::default(), Coverage::default()));
        let look = |tx: &Tx| {
            let (agenda, coverage) = &mut *memory.borrow_mut();
            alerts::evaluate(tx, coverage)?;
            agenda.fire_due(tx, tx.now, &mut Vec::new())
        };
        assert_eq!(test.store.write(Scope::All, look).unwrap(), time("2026-06-01T01:00"));
        // Any reading of them would now fail.
        test.sql("UPDATE documents SET body = 'unreadable' WHERE kind LIKE 'schedule%'");
        test.count_requests(|| assert_eq!(test.store.write(Scope::All, look).unwrap(), time("2026-06-01T01:00")))
    };
    assert_eq!(requests(50), requests(1));
}

//! What schedules cost while they wait, how punctual they are, and how a run grows.

use std::{
    fs,
    thread::sleep,
    time::{Duration, Instant},
};

use crate::{
    rig::{Rig, Target, percentile, processor_time, race, report, sized, times},
    stand_ins,
};

fn import(rig: &Rig, lines: impl Iterator<Item = String>) -> f64 {
    rig.remove("q.db");
    rig.write("crontab", lines);
    rig.run("q.db", "schedule import crontab")
}

pub fn idle(rig: &Rig) {
    let count = sized(10_000);
    let seconds = import(rig, (0..count).map(|n| format!("{} {} 29 2 * true {n}", n % 60, n % 24)));
    report(&format!("importing {count} lines"), seconds, " s", Target::None, "");
    rig.run("q.db", "alert add missed --schedule * --overdue auto --notify-exec true");
    let worker = rig.worker("q.db");
    // The first reading of the schedules is over once a command has run.
    rig.run("q.db", "submit --wait -- true");
    sleep(Duration::from_secs(2));
    let (before, started) = (processor_time(worker.0.id()), Instant::now());
    sleep(Duration::from_secs(10));
    let share = (processor_time(worker.0.id()) - before) / started.elapsed().as_secs_f64() * 100.0;
    report("an idle worker's share of a core, with an alert on them all", share, "%", Target::AtMost(1.0), "");
}

pub fn firing(rig: &Rig) {
    const HANGING: usize = 60;
    const FIRINGS: usize = 20;
    import(rig, (0..HANGING).map(|n| format!("@yearly echo {n} >>{}; exec sleep 600", rig.path("hanging").display())));
    let names = rig.qlane("q.db", "schedule list -o ids").stdout(std::process::Stdio::piped()).output().unwrap().stdout;
    String::from_utf8(names).unwrap().lines().for_each(|name| _ = rig.run("q.db", &format!("schedule run {name}")));
    let _worker = rig.worker("q.db");
    let lines = |count: usize, name: &str| {
        let deadline = stand_ins::now() + 60.0;
        loop {
            let text = fs::read_to_string(rig.path(name)).unwrap_or_default();
            if text.lines().count() >= count {
                return text;
            }
            assert!(stand_ins::now() < deadline, "{name} did not get {count} lines");
            sleep(Duration::from_millis(100));
        }
    };
    lines(HANGING, "hanging");
    // Its times are whole seconds, so the nanoseconds at its start say how late it is.
    rig.run("q.db", "schedule add tick --cron *~*~*~*~*~* -- sh -c date~+%N~>>ticks");
    let delays: Vec<_> = lines(FIRINGS, "ticks").lines().map(|nanos| nanos.parse::<f64>().unwrap() / 1e6).collect();
    rig.run("q.db", "schedule stop tick");
    rig.run("q.db", "message cancel -q cron --yes");
    rig.run("q.db", "queue wait cron");
    let median = format!("(median {:.1} ms)", percentile(delays.clone(), 0.5));
    let what = format!("the latest of {FIRINGS} firings beside {HANGING} jobs that hang");
    report(&what, percentile(delays, 1.0), " ms", Target::AtMost(100.0), &median);
}

/// Every tenth step fails, and the last waits for them all, so the run's end has to be searched for throughout.
fn run_of(rig: &Rig, steps: usize) -> f64 {
    rig.remove("q.db");
    rig.write("steps", (1..=steps).map(|n| if n % 10 == 0 { "false" } else { "true" }.to_owned()));
    let qlane = rig.qlane("q.db", "init").get_program().display().to_string();
    let script = format!("{qlane} submit --after-package $({qlane} submit --from steps --print-package) -- true");
    rig.write("night.sh", [script].into_iter());
    rig.run("q.db", "queue add jobs --max-threads 2");
    rig.run("q.db", "schedule add night --cron @yearly -- sh night.sh");
    rig.run("q.db", "schedule run night");
    let started = Instant::now();
    assert_eq!(rig.qlane("q.db", "run-workers --drain --quiet").status().unwrap().code(), Some(5));
    started.elapsed().as_secs_f64()
}

pub fn run(rig: &Rig) {
    let size = sized(100_000);
    let [whole, tenth] = race(3, [&mut || run_of(rig, size), &mut || run_of(rig, size / 10)]);
    times(&format!("a run of {size} steps, against a tenth of that"), whole, tenth, Target::AtMost(12.0));
}

//! `each` beside its peers, and how dependencies grow.

use std::{process::Stdio, time::Instant};

use crate::rig::{Rig, Target, answering, race, rates, report, time, times};

pub fn each(rig: &Rig) {
    const COUNT: usize = 2000;
    rig.write("numbers", (0..COUNT).map(|n| n.to_string()));
    let shell = |line: &str| COUNT as f64 / time(&mut rig.program("sh", &["-c", line]));
    let mut ours = || {
        rig.remove("q.db");
        COUNT as f64 / rig.run("q.db", "each -j2 --from numbers -- /bin/true")
    };
    let [ours, xargs] = race(7, [&mut ours, &mut || shell("exec xargs -P2 -n1 /bin/true < numbers")]);
    rates("each -j2 over 2,000 x /bin/true, against xargs -P2 -n1", ours, xargs, Target::AtLeast(1.0));
    let piped = |input: &str, words: &str| {
        rig.remove("q.db");
        let mut producer = rig.program("sh", &["-c", input]).stdout(Stdio::piped()).spawn().unwrap();
        let mut each = rig.qlane("q.db", words);
        let started = Instant::now();
        each.stdin(producer.stdout.take().unwrap()).status().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        drop(each);
        producer.wait().unwrap();
        seconds
    };
    let mut from_pipe = || COUNT as f64 / piped("cat numbers", "each -j2 -- /bin/true");
    let [from_pipe, xargs] = race(7, [&mut from_pipe, &mut || shell("cat numbers | xargs -P2 -n1 /bin/true")]);
    rates("  from a pipe", from_pipe, xargs, Target::AtLeast(1.0));
    let first = piped("seq 1000000", "each -j1 --halt now -- /bin/false");
    report("  to the end of its first command, with a million lines to come", first * 1e3, " ms", Target::None, "");
    if rig.has("GNU parallel", "parallel --version") {
        rates("  against GNU parallel", ours, shell("exec parallel -j2 /bin/true < numbers"), Target::None);
    }
}

pub fn jobs(rig: &Rig) {
    let submit = |whose: &str| {
        let db = format!("{whose}.db");
        rig.fresh(&db, &format!("--commands --environment {whose}"));
        move || time(rig.qlane(&db, "submit -q q -- /bin/true").env_clear().env("PADDING", "x".repeat(4000)))
    };
    let [with, without] = race(200, [&mut submit("submitter"), &mut submit("worker")]);
    times("submit with a 4 kB environment, against one that stores none", with, without, Target::AtMost(1.1));

    rig.fresh("q.db", "--commands");
    rig.run("q.db", "queue add other --pull");
    rig.run("q.db", "submit -q q -- head -c 60000000 /dev/urandom");
    let (memory, longest) = std::thread::scope(|scope| {
        let drain = scope.spawn(|| rig.usage("q.db", "run-workers --drain -q q").memory);
        let mut longest = 0.0;
        while !drain.is_finished() {
            longest = f64::max(longest, rig.run("q.db", "enqueue -q other x"));
        }
        (drain.join().unwrap(), longest)
    });
    report("a worker's memory for 60 MB of kept output", memory, " MB", Target::AtMost(32.0), "");
    report("  the longest enqueue meanwhile", longest * 1e3, " ms", Target::AtMost(250.0), "");
}

/// Runs the commands on a fresh queue. Returns their seconds, and the most memory that one took.
fn cost(rig: &Rig, commands: &[String]) -> (f64, f64) {
    rig.fresh("q.db", &answering());
    let usages = commands.iter().map(|words| rig.usage("q.db", words));
    usages.fold((0.0, 0.0), |(seconds, memory), usage| (seconds + usage.seconds, f64::max(memory, usage.memory)))
}

fn grows(rig: &Rig, what: &str, size: usize, commands: impl Fn(usize) -> Vec<String>) {
    let mut memory = 0.0;
    let mut whole = || {
        let (seconds, most) = cost(rig, &commands(size));
        memory = most;
        seconds
    };
    let [whole, tenth] = race(3, [&mut whole, &mut || cost(rig, &commands(size / 10)).0]);
    times(&format!("{what} of {size}, against a tenth of that"), whole, tenth, Target::AtMost(12.0));
    report("  its memory", memory, " MB", Target::AtMost(64.0), "");
}

pub fn dependencies(rig: &Rig) {
    let first = || "enqueue -q q first".to_owned();
    let drain = || "run-workers --drain --all-done".to_owned();
    grows(rig, "a chain", 100_000, |size| {
        rig.write("chain", (1..size).map(|id| format!(r#"{{"payload": "x", "after": {id}}}"#)));
        vec![first(), "enqueue -q q --envelope --from chain".to_owned(), drain()]
    });
    grows(rig, "a fan-out", 100_000, |size| {
        vec![first(), format!("enqueue -q q --after 1 --from {}", rig.payloads(size)), drain()]
    });
    grows(rig, "a fan-in from a package", 1_000_000, |size| {
        let merge = "enqueue -q q --after-package 1 merge".to_owned();
        vec![format!("enqueue -q q --from {}", rig.payloads(size)), merge, drain()]
    });
}

//! `each` beside its peers, and how dependencies grow.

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
    if rig.has("GNU parallel", "parallel --version") {
        rates("  against GNU parallel", ours, shell("exec parallel -j2 /bin/true < numbers"), Target::None);
    }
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

//! What a million messages do to everything else.

use crate::rig::{Rig, Target, answering, race, rates, report, time, times};

const MILLION: usize = 1_000_000;

/// A file whose queue has `count` messages that a drain leaves alone.
pub fn fill(rig: &Rig, db: &str, kind: &str, count: usize) {
    let load = |options: &str| rig.run(db, format!("enqueue -q q --from {} {options}", rig.payloads(count)).trim());
    rig.fresh(db, &answering());
    match kind {
        "held" => {
            rig.run(db, "queue set q --exec false");
            load("--key stuck");
            rig.qlane(db, "run-workers --drain").status().unwrap();
            rig.run(db, &format!("queue set q {}", answering()));
        }
        "future" => drop(load("--delay 7d")),
        _ => drop((load(""), rig.run(db, "run-workers --drain"))),
    }
}

/// A held lane makes a drain and a check exit with an error, and they count all the same.
pub fn seconds(rig: &Rig, db: &str, words: &str) -> f64 {
    let started = std::time::Instant::now();
    let code = rig.qlane(db, words).status().unwrap().code();
    assert!(
        code == Some(0) || (words == "check" && code == Some(2)) || (words.starts_with("run-") && code == Some(5)),
        "{words} gave {code:?}"
    );
    started.elapsed().as_secs_f64()
}

pub fn backlog(rig: &Rig) {
    for kind in ["held", "future", "finished"] {
        fill(rig, "big.db", kind, MILLION);
        fill(rig, "small.db", kind, 100);
        rig.fresh("q.db", &answering());
        let compare = |words: &str, other: &str, theirs: &str| {
            race(100, [&mut || seconds(rig, "big.db", words), &mut || seconds(rig, other, theirs)])
        };
        let worst = |commands: &[&'static str], against: &dyn Fn(&str) -> [f64; 2]| {
            commands
                .iter()
                .map(|words| (*words, against(words)))
                .max_by(|a, b| (a.1[0] / a.1[1]).total_cmp(&(b.1[0] / b.1[1])))
                .unwrap()
        };
        let (words, [big, small]) =
            worst(&["check", "metrics", "top --once"], &|words| compare(words, "small.db", words));
        times(
            &format!("1,000,000 {kind}: the worst of check, metrics and top ({words}), against 100"),
            big,
            small,
            Target::AtMost(1.5),
        );
        let looks = [
            "queue list",
            "queue lanes q",
            "why 999999",
            "message list -q q",
            "message list --state pending",
            "message list --state done",
            "message list --key stuck",
        ];
        let (words, [look, enqueue]) = worst(&looks, &|words| compare(words, "q.db", "enqueue -q q x"));
        times(&format!("  the slowest look ({words}), against an enqueue"), look, enqueue, Target::AtMost(5.0));
        let [big, empty] = compare("enqueue -q q x", "q.db", "enqueue -q q x");
        times("  enqueue, against an empty queue", big, empty, Target::AtMost(1.1));
        let drain = |db: &str| {
            rig.run(db, &format!("enqueue -q q --from {}", rig.payloads(100_000)));
            100_000.0 / seconds(rig, db, "run-workers --drain")
        };
        let mut empty = || {
            rig.fresh("q.db", &answering());
            drain("q.db")
        };
        let [big, empty] = race(7, [&mut || drain("big.db"), &mut empty]);
        rates("  drain, against an empty queue", big, empty, Target::AtLeast(0.9));
    }
}

pub fn growth(rig: &Rig) {
    let (mut memory, mut wal) = (0.0_f64, 0.0_f64);
    let mut large = || {
        rig.fresh("big.db", &format!("{} --partition-by k", answering()));
        let load = rig.usage("big.db", &format!("enqueue -q q --from {}", rig.payloads(MILLION)));
        time(&mut rig.program("sync", &[]));
        let drain = rig.usage("big.db", "run-workers --drain");
        (memory, wal) = (memory.max(load.memory).max(drain.memory), wal.max(drain.wal));
        MILLION as f64 / drain.seconds
    };
    let [large, small] = race(3, [&mut large, &mut || crate::handlers::stream_rate(rig, "--partition-by k")]);
    rates("a keyed drain of 1,000,000, against 100,000", large, small, Target::AtLeast(0.9));
    report("  its largest WAL", wal, " MB", Target::None, "");
    let memory = memory.max(rig.usage("big.db", "message list -o jsonl").memory);
    report("the most memory for loading, draining or listing them", memory, " MB", Target::AtMost(64.0), "");
}

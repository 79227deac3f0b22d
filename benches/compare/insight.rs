//! Whether grouping, searching and `stats` take linear time and bounded memory.

use crate::rig::{Rig, Target, answering, race, report, sized, times};

pub fn insight(rig: &Rig) {
    let large = sized(2_000_000);
    for (db, count) in [("big.db", large), ("small.db", large / 10)] {
        rig.fresh(db, &format!("{} --partition-by k", answering()));
        rig.drain_rate(db, count, "");
    }
    for words in [
        "message count --by queue,state,error",
        "message count --by key",
        "message count --grep absent",
        "message count --where k=key-007",
        "stats --since 1d",
    ] {
        let [big, small] = race(3, [&mut || rig.run("big.db", words), &mut || rig.run("small.db", words)]);
        times(&format!("{words}: {large} against a tenth"), big, small, Target::AtMost(12.0));
        report("  its memory", rig.usage("big.db", words).memory, " MB", Target::AtMost(64.0), "");
    }
    let newest = |db| rig.run(db, "message list --newest --limit 10");
    let [big, small] = race(30, [&mut || newest("big.db"), &mut || newest("small.db")]);
    times(&format!("the newest 10: {large} against a tenth"), big, small, Target::AtMost(1.5));
}

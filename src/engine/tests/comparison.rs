//! Asserts that the store holds what the model does.

use super::model::{Model, QUEUES};
use crate::{
    engine::{consistency, runs},
    model::{Band, MessageId, Result, Slot, State},
    store::Tx,
};

/// `added` has every id that was ever given out, and `runs` the number of every run.
pub fn compare(tx: &Tx, model: &Model, added: &[MessageId], runs: &[MessageId]) -> Result<()> {
    let mut slots = Vec::new();
    for &id in added {
        let found = tx.find_message(id)?.map(|message| message.slot);
        let expected = model.messages.get(&id).map(|entry| (model.state(id), entry.attempts));
        assert_eq!(found.map(|slot| (slot.state(tx.now), slot.attempts)), expected, "message {id}");
        slots.extend(found);
    }
    for index in 0..QUEUES.len() {
        compare_queue(tx, model, index, &slots)?;
    }
    for &number in runs {
        let run = runs::get(tx, number)?;
        assert_eq!((run.state, run.steps, run.failed()), model.run(number), "run {number}");
    }
    let problems: Vec<_> = consistency::find_flaws(tx, false)?.into_iter().map(|flaw| flaw.problem).collect();
    assert!(problems.is_empty(), "{problems:?}");
    Ok(())
}

fn compare_queue(tx: &Tx, model: &Model, index: usize, slots: &[Slot]) -> Result<()> {
    let queue = tx.find_queue(QUEUES[index])?.unwrap().id;
    let counts = tx.counts(queue)?;
    for band in Band::ALL {
        let found = slots.iter().filter(|slot| slot.queue == queue && slot.band == band).count();
        assert_eq!(counts.of(band), found as i64, "{band:?}");
    }
    assert_eq!(tx.state(queue)?.paused_on, model.paused_on[index]);

    let entries = || model.messages.values().filter(|entry| entry.queue == index);
    let held = entries().filter(|entry| model.holds(entry)).count() as i64;
    assert_eq!(counts.of(Band::Held), held);
    let open = entries().filter(|entry| entry.lane.is_some() && matches!(entry.settled, None | Some(State::Running)));
    let in_lanes: i64 = tx.lanes_after(queue, None, 10)?.iter().map(|(_, lane)| lane.size).sum();
    assert_eq!(in_lanes, open.count() as i64 + held);
    Ok(())
}

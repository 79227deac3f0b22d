//! `--mail`: one mail with what the steps of a run printed, written in the transaction that ends the run.

use std::collections::BTreeMap;

use crate::{
    intake::Intake,
    model::{
        MAILED_STEPS, Message, NOTICES_QUEUE, Options, Result, Run, RunMail, RunState, Schedule, State, gap_note, text,
    },
    store::Tx,
    sys::{clock, user},
};

/// The steps share this much room for their output, since mail servers refuse large mail.
const MAX_OUTPUT: usize = 1 << 20;

/// Sends nothing if no step printed anything, unless the run `has_just_failed`.
pub fn send(tx: &Tx, run: &Run, has_just_failed: bool) -> Result<()> {
    if run.printed.is_empty() && !has_just_failed {
        return Ok(());
    }
    let Some(schedule) = tx.find::<Schedule>(&run.schedule)?.filter(|schedule| !schedule.mail.is_empty()) else {
        return Ok(());
    };
    let steps = [tx.find_messages(&run.printed)?, tx.failed_steps(run, MAILED_STEPS)?].concat();
    let steps: BTreeMap<_, _> = steps.into_iter().map(|step| (step.id(), step)).collect();
    let mut parts = Vec::new();
    for step in steps.values() {
        let output = output_of(tx, step, MAX_OUTPUT / steps.len())?;
        if !output.is_empty() || step.slot.stored_state() == State::Failed {
            // A lone command's mail begins with its output, as cron's does.
            let is_all_there_is = run.steps == 1 && run.state == RunState::Done;
            parts.push(if is_all_there_is { output } else { format!("{}\n{output}", heading(tx, step)?) });
        }
    }
    if parts.is_empty() && !has_just_failed {
        return Ok(());
    }
    if run.more_printed > 0 {
        parts.push(format!("[{} also printed something]\n", text::plural(run.more_printed, "further step")));
    }
    parts.push(signature(tx, run));
    let ending = match run.state {
        RunState::Failed => "failed",
        RunState::Cancelled => "was cancelled",
        RunState::Done | RunState::Running => "is done",
    };
    let subject = format!("qlane: {} on {}: run {} {ending}", run.schedule, user::host(), run.id);
    let mail = RunMail { to: schedule.mail, subject, body: parts.join("\n") };
    let kind = Some(RunMail::TYPE.to_owned());
    let options = Options { queue: Some(NOTICES_QUEUE.to_owned()), kind, ..Options::default() };
    Intake::internal(tx).add(&options, serde_json::to_vec(&mail).map_err(anyhow::Error::from)?).map(drop)
}

fn heading(tx: &Tx, step: &Message) -> Result<String> {
    let command = text::preview(&tx.payload(step.id())?, 200);
    let error = tx.error(&step.slot)?.map(|error| format!(" ({error})")).unwrap_or_default();
    let heading = format!("== Message {}, {}: {command}{error}", step.id(), step.slot.stored_state());
    Ok(text::escape(&heading).into_owned())
}

/// What its latest attempt wrote, in the order in which that was read, and in whole lines.
fn output_of(tx: &Tx, step: &Message, room: usize) -> Result<String> {
    let Some(attempt) = tx.attempt(&step.slot, step.slot.attempts)? else { return Ok(String::new()) };
    let mut bytes = Vec::new();
    let mut ends = [0; 2];
    for piece in attempt.layout.pieces([&attempt.data, &attempt.stderr]) {
        let end = &mut ends[piece.channel as usize];
        if piece.offset > *end {
            bytes.extend(gap_note(piece.offset - *end).bytes());
        }
        bytes.extend(piece.bytes);
        *end = piece.offset + piece.bytes.len() as u64;
    }
    if bytes.len() > room {
        let middle = room / 2..bytes.len() - room / 2;
        bytes.splice(middle.clone(), gap_note(middle.len() as u64).into_bytes());
    }
    if bytes.last().is_some_and(|last| *last != b'\n') {
        bytes.push(b'\n');
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn signature(tx: &Tx, run: &Run) -> String {
    let qlane = format!("qlane --db {}", text::quote(&tx.address().to_string()));
    let (number, schedule, started) = (run.id, &run.schedule, clock::local_with_offset(run.started_at));
    let took = run.finished_at.unwrap_or(tx.now).since(run.started_at).rough();
    let mut lines = format!(
        "-- \nRun {number} of schedule {schedule} started at {started}, and took {took}.\n\
         See its steps:\n  {qlane} message tree {number}\n"
    );
    if run.failed() > 0 {
        lines += &format!("Once the cause is fixed, go on from the failure:\n  {qlane} retry --run {number}\n");
    }
    lines
}

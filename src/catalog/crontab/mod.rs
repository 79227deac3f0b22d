//! Makes the schedules of one prefix match a crontab.

mod naming;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use super::definition;
use crate::{
    input::crontab::Job,
    model::{Command, Error, Result, Schedule, choice::choice, text},
    store::Tx,
};

/// Leaves room in a name for the command and a number.
const LONGEST_PREFIX: usize = 64;

choice!(Effect { Keep = "keep", Add = "add", Set = "set", Delete = "delete" });

pub struct Imported {
    pub effect: Effect,
    /// `None` for one that was deleted.
    pub line: Option<u64>,
    pub schedule: Schedule,
}

pub fn check_prefix(prefix: &str) -> Result<()> {
    text::check_name("prefix", prefix)?;
    if prefix.len() > LONGEST_PREFIX {
        return Err(Error::usage("the prefix is too long").hint(format!("use at most {LONGEST_PREFIX} characters")));
    }
    Ok(())
}

/// The line of shell that a job's command runs.
pub fn script_of(command: &Command) -> String {
    match command.args.as_slice() {
        [_, flag, script] if flag.as_os_str() == "-c" => script.lossy(),
        _ => command.line(),
    }
}

/// In the order of the file, and then those that it no longer has. What the file cannot say of a schedule, such as
/// its `--time-limit`, stays as it was set.
pub fn import(tx: &Tx, prefix: &str, jobs: &[Job]) -> Result<Vec<Imported>> {
    let all = tx.list::<Schedule>()?;
    let mut taken: HashSet<_> = all.iter().map(|schedule| schedule.name.clone()).collect();
    let own = all.into_iter().filter(|schedule| schedule.imported.as_deref() == Some(prefix));
    let mut unmatched: BTreeMap<_, _> = own.map(|schedule| (schedule.name.clone(), schedule)).collect();
    let matched = match_up(jobs, &mut unmatched);

    let mut last_numbers = HashMap::new();
    let mut imported = Vec::new();
    for (job, old) in jobs.iter().zip(matched) {
        let mut new = old.clone().unwrap_or_else(|| {
            let stem = format!("{prefix}-{}", naming::of(&script_of(&job.command)));
            let name = free_name(&stem, last_numbers.entry(stem.clone()).or_default(), &mut taken);
            Schedule { name, imported: Some(prefix.to_owned()), ..Schedule::default() }
        });
        (new.cron, new.every, new.tz) = (Some(job.cron.clone()), None, job.tz.clone());
        (new.mail, new.payload, new.options.command) = (job.mail.clone(), String::new(), Some(job.command.clone()));
        let saved = definition::put(tx, new).map_err(|error| error.on_line(job.line))?;
        let effect = match (old, saved.changed) {
            (None, _) => Effect::Add,
            (Some(_), true) => Effect::Set,
            (Some(_), false) => Effect::Keep,
        };
        imported.push(Imported { effect, line: Some(job.line), schedule: saved.definition });
    }
    for schedule in unmatched.into_values() {
        definition::delete(tx, &schedule, false)?;
        imported.push(Imported { effect: Effect::Delete, line: None, schedule });
    }
    Ok(imported)
}

fn free_name(stem: &str, number: &mut u64, taken: &mut HashSet<String>) -> String {
    loop {
        *number += 1;
        let name = if *number == 1 { stem.to_owned() } else { format!("{stem}-{number}") };
        if taken.insert(name.clone()) {
            return name;
        }
    }
}

/// Takes for each job the schedule that it was: that of the same line, else of the same line under other variables,
/// else of the same command at another time, else of the same program at the same time.
fn match_up(jobs: &[Job], stored: &mut BTreeMap<String, Schedule>) -> Vec<Option<Schedule>> {
    let likenesses: [fn(&str, &Command) -> String; 4] = [
        |cron, command| format!("{cron} {command:?}"),
        |cron, command| format!("{cron} {:?} {}", command.stdin, script_of(command)),
        |_, command| script_of(command),
        |cron, command| format!("{cron} {}", naming::of(&script_of(command))),
    ];
    let mut matched = vec![None; jobs.len()];
    for likeness in likenesses {
        let mut alike = HashMap::<_, VecDeque<_>>::new();
        for Schedule { name, cron, options, .. } in stored.values() {
            if let Some(command) = &options.command {
                alike
                    .entry(likeness(cron.as_deref().unwrap_or_default(), command))
                    .or_default()
                    .push_back(name.clone());
            }
        }
        for (job, found) in jobs.iter().zip(&mut matched).filter(|(_, found)| found.is_none()) {
            let name = alike.get_mut(&likeness(&job.cron, &job.command)).and_then(VecDeque::pop_front);
            *found = name.and_then(|name| stored.remove(&name));
        }
    }
    matched
}

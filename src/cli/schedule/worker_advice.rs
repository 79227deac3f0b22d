//! Says how to keep a worker running, since without one a schedule never fires.

use crate::{
    cli::{prelude::*, unserved},
    inspect::survey::Survey,
    intake::routing,
    model::{Role, Schedule, text},
    store::Store,
};

/// Returns whether no worker runs. If one does, it warns only of a queue that none serves.
pub fn give(store: &Store, schedule: &str) -> Result<bool> {
    let (has_worker, warning) = store.read(|tx| {
        let survey = Survey::of_workers(tx)?;
        let queue = tx.find_queue(&routing::choose(tx, &tx.get::<Schedule>(schedule)?.message_options())?.queue)?;
        let warning = queue.and_then(|queue| unserved::warning(tx, &survey, &queue));
        Ok((survey.workers.iter().any(|worker| worker.role == Role::Ordinary), warning))
    })?;
    if has_worker {
        warning.into_iter().for_each(output::warn);
        return Ok(false);
    }
    // cron has neither this shell's PATH nor its QLANE_DB.
    let program = std::env::current_exe().map_or("qlane".to_owned(), |path| path.to_string_lossy().into_owned());
    let command = format!("{} --db {}", text::quote(&program), text::quote(&store.address().to_string()));
    note("No worker is running, and schedules fire only while one does. Start one with `qlane run-workers --detach`.");
    note(
        "To have one after each boot, use a systemd user unit (docs/schedules.md), or keep this line in your crontab:",
    );
    note(format!("  @reboot {} run-workers --detach >/dev/null", command.replace('%', "\\%")));
    Ok(true)
}

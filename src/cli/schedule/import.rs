use std::path::{Path, PathBuf};

use super::worker_advice;
use crate::{
    catalog::crontab::{self, Effect, Imported},
    cli::{paths, prelude::*},
    engine::schedules,
    input::crontab::{Crontab, Owner, read, system_crontab},
    model::{ConfigEntry, ConfigKey, Timestamp},
    store::{Store, Tx},
    sys::{self, user},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "crontab -l | qlane schedule import - --dry-run",
    "crontab -l | qlane schedule import -",
    "qlane schedule import deploy/crontab --prefix shop",
))]
#[command(long_about = "Make a schedule of each job in a user's crontab, which is read as cron reads it.\n\n\
    Importing again makes the prefix's schedules match the file, and keeps the history of the jobs that it still has. \
    A bad line refuses the whole file. Your crontab is not changed.")]
pub struct Args {
    /// The crontab (- is stdin)
    file: PathBuf,
    /// The start of each name. An import changes only the schedules that were imported with the same prefix
    #[arg(long, value_name = "NAME", default_value = "cron")]
    prefix: String,
    /// Print what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Default, Serialize)]
struct ImportRow {
    action: Effect,
    name: String,
    line: Option<u64>,
    cron: Option<String>,
    tz: Option<String>,
    next_at: Option<Timestamp>,
    command: Option<String>,
    mail: Vec<String>,
}

impl Row for ImportRow {
    const COLUMNS: &[&str] = &["action", "name", "cron", "next_at?", "command"];
}

impl ImportRow {
    fn read(tx: &Tx, Imported { effect, line, schedule }: Imported) -> Result<Self> {
        Ok(Self {
            action: effect,
            next_at: schedules::state(tx, &schedule.name)?.next_time(),
            command: schedule.options.command.as_ref().map(crontab::script_of),
            name: schedule.name,
            line,
            cron: schedule.cron,
            tz: schedule.tz,
            mail: schedule.mail,
        })
    }
}

pub fn run(Args { file, prefix, dry_run }: Args, cx: &mut Context) -> Result<()> {
    crontab::check_prefix(&prefix)?;
    let in_file = |error: Error| error.in_file(paths::name(&file));
    // The file is read first, so that a refused file creates no store.
    let Crontab { jobs, warnings, is_blank } = read_file(cx, &file).map_err(in_file)?;
    let (store, _scratch) = cx.create_unless(dry_run)?;
    let import = |commit| -> Result<Vec<_>> {
        let rows =
            |tx: &Tx| crontab::import(tx, &prefix, &jobs)?.into_iter().map(|one| ImportRow::read(tx, one)).collect();
        store.write_if(commit, Scope::All, rows).map_err(in_file)
    };
    // A `crontab -l` that fails writes nothing into the pipe.
    if is_blank && !dry_run && paths::is_stdin(&file) {
        let count = import(false)?.len();
        if count > 0 {
            cx.confirm(&format!("The input is empty. Really delete {}", plural(count, "imported schedule")))?;
        }
    }
    let rows = import(!dry_run)?;
    cx.out.list(&rows, "The crontab has no jobs.")?;
    cx.out.flush()?;
    for (line, warning) in warnings {
        output::warn(format!("line {line}: {warning}"));
    }
    if !rows.is_empty() {
        note(summary(&rows, dry_run));
    }
    let Some(first) = rows.iter().find(|row| row.action != Effect::Delete) else { return Ok(()) };
    note_differences(&store, &rows)?;
    note("Take these jobs out of your crontab, or they will run twice.");
    if dry_run || !worker_advice::give(&store, &first.name)? {
        note("Schedules fire only while a worker runs: `qlane run-workers`.");
    }
    Ok(())
}

fn read_file(cx: &Context, file: &Path) -> Result<Crontab> {
    let source = paths::open(&cx.location()?.address, file)?;
    if file.canonicalize().is_ok_and(|path| path == Path::new("/etc/crontab") || path.starts_with("/etc/cron.d")) {
        return Err(system_crontab("cron reads it for all users".to_owned()));
    }
    let home = std::env::home_dir().filter(|home| home.is_absolute());
    let home = home.ok_or_else(|| Error::usage("there is no home directory to run the jobs in").hint("set HOME"))?;
    read(
        source,
        &Owner {
            name: user::name_of(rustix::process::getuid().as_raw()),
            home,
            find_program: sys::find_program,
            is_account: user::exists,
        },
    )
}

fn summary(rows: &[ImportRow], dry_run: bool) -> String {
    let words =
        [(Effect::Add, "added"), (Effect::Set, "changed"), (Effect::Delete, "deleted"), (Effect::Keep, "unchanged")];
    let part = |(effect, word)| {
        let count = rows.iter().filter(|row| row.action == effect).count();
        (count > 0).then(|| format!("{count} {word}"))
    };
    let counts = words.into_iter().filter_map(part).collect::<Vec<_>>().join(", ");
    if dry_run {
        format!("Nothing was changed. Schedules would be: {counts}.")
    } else {
        format!("Schedules: {counts}.")
    }
}

fn note_differences(store: &Store, rows: &[ImportRow]) -> Result<()> {
    note("What differs from cron:");
    note("  A firing is skipped while the job's last run is going. `schedule set NAME --overlap allow` starts it.");
    note("  A time that passes with no worker is made up once. `schedule set NAME --missed skip` drops it.");
    note("  A job has the worker's environment under its own variables, and runs again if a crash interrupts it.");
    let jobs = || rows.iter().filter(|row| row.action != Effect::Delete);
    if jobs().any(|row| row.mail.is_empty()) {
        note("  Without MAILTO, nothing is mailed. `qlane schedule runs NAME` and `qlane logs RUN` have the output.");
    }
    if let Some(address) = jobs().find_map(|row| row.mail.first()) {
        let config = store.read(|tx| tx.cached::<ConfigEntry>())?;
        let way = ConfigEntry::value(&config, ConfigKey::SmtpHost).unwrap_or_else(|| "sendmail".to_owned());
        note(format!(
            "  A failure is mailed even with no output. Try {way} with `qlane alert test --email {address}`."
        ));
    }
    Ok(())
}

use crate::{
    cli::prelude::*,
    engine::consistency::{self, Findings},
    model::text,
    store::Flaw,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane db check", "qlane db backup before.db && qlane db check --repair"))]
#[command(long_about = "Check the database's pages, every payload, lane and count, its permissions and its disk.\n\n\
    It reads everything, while workers go on, and exits 1 if anything is wrong. On PostgreSQL it checks the role's \
    rights instead of the pages, and warns of settings that can lose messages and of what holds vacuum back.")]
pub struct Args {
    /// Derive lanes, counts and indexes again from the messages
    #[arg(long)]
    repair: bool,
}

#[derive(Default, Serialize)]
struct Checked {
    ok: bool,
    problems: Vec<Flaw>,
    repaired: Vec<Flaw>,
    warnings: Vec<String>,
}

impl Row for Checked {
    const COLUMNS: &[&str] = &["ok"];
    const ID: &str = "ok";
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let lockouts = store.lockouts();
    let Findings { mut flaws, damaged_messages, repaired, warnings } =
        consistency::check(&store, args.repair && lockouts.is_empty())?;
    let hint = if !lockouts.is_empty() && store.address().is_shared_by_hosts() {
        "have the schema's owner GRANT those rights"
    } else if !lockouts.is_empty() {
        "give the -wal and -shm files the database's owner, group and mode, with chown and chmod"
    } else if flaws.iter().any(|flaw| !flaw.repairable) {
        "bring back a backup with `qlane db restore PATH`"
    } else if damaged_messages.is_some() {
        "delete those messages and add them afresh, or bring back a backup with `qlane db restore PATH`"
    } else {
        "run `qlane db check --repair`"
    };
    flaws.extend(damaged_messages);
    flaws.extend(lockouts.into_iter().map(|problem| Flaw { problem, repairable: false }));
    let address = store.address();
    if cx.out.is_table() {
        warnings.iter().for_each(output::warn);
        for (label, found) in [("repaired", &repaired), ("problem", &flaws)] {
            found.iter().try_for_each(|flaw| cx.out.line(format!("{label}: {}", text::escape(&flaw.problem))))?;
        }
        if flaws.is_empty() {
            cx.out.line(format!("{address} is ok."))?;
        }
    } else {
        cx.out.show(&Checked { ok: flaws.is_empty(), problems: flaws.clone(), repaired, warnings })?;
    }
    if flaws.is_empty() {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Damaged, format!("{address} has {}", plural(flaws.len(), "problem"))).hint(hint))
}

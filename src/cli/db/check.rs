use crate::{
    cli::prelude::*,
    engine::maintenance::{self, Findings},
    model::text,
    store::Flaw,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane db check", "qlane db backup before.db && qlane db check --repair"))]
#[command(long_about = "Check the file's pages, every lane and count, its permissions and its disk.\n\n\
    It reads the whole file, while workers go on. Exits 1 if anything in the file is wrong.")]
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
    let Findings { flaws, repaired, warnings } = maintenance::check(&store, args.repair)?;
    let (path, count, is_repairable) = (store.path().display(), flaws.len(), flaws.iter().all(|flaw| flaw.repairable));
    if cx.out.is_table() {
        warnings.iter().for_each(output::warn);
        let mut lines =
            repaired.iter().map(|flaw| ("repaired", flaw)).chain(flaws.iter().map(|flaw| ("problem", flaw)));
        lines.try_for_each(|(label, flaw)| cx.out.line(format!("{label}: {}", text::escape(&flaw.problem))))?;
        (count == 0).then(|| cx.out.line(format!("{path} is ok."))).transpose()?;
    } else {
        cx.out.show(&Checked { ok: count == 0, problems: flaws, repaired, warnings })?;
    }
    let hint = if is_repairable {
        "run `qlane db check --repair`"
    } else {
        "bring back a backup with `qlane db restore PATH`"
    };
    if count == 0 {
        Ok(())
    } else {
        Err(Error::new(ErrorKind::Damaged, format!("{path} has {}", plural(count, "problem"))).hint(hint))
    }
}

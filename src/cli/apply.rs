use std::path::PathBuf;

use crate::{
    catalog::{Change, ChangeKind, Wanted},
    cli::{paths, pipeline::scanning, prelude::*},
    model::text,
    output::terminal::{Stream, Tone},
    pipeline,
    store::Store,
    sys::files,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane apply queues.toml --dry-run", "qlane apply queues.toml --prune"))]
#[command(long_about = "Make the definitions match a TOML file, in one transaction, and print what changed.\n\n\
    Each [[queue]], [[mapping]] and so on has the flags of its `add` command as keys. What a definition leaves out \
    goes back to its default. Relative paths and commands start in the file's directory.")]
pub struct Args {
    /// As `qlane export` writes it (- is stdin)
    file: PathBuf,
    /// Print what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Also delete the definitions that the file does not have
    #[arg(long)]
    prune: bool,
}

impl Row for Change {
    const COLUMNS: &[&str] = &["action", "noun", "name"];
}

pub fn run(Args { file, dry_run, prune }: Args, cx: &mut Context) -> Result<()> {
    let in_file = |error| paths::in_file(&file, error);
    // Read before the database is opened, so that a refused file creates none.
    let wanted = Wanted::read(paths::open_for(&cx.location()?.path, &file)?, files::parent(&file)).map_err(in_file)?;
    let scratch = tempfile::tempdir().ok().filter(|_| dry_run && cx.location().is_ok_and(|at| !at.path.exists()));
    let store = scratch.as_ref().map_or_else(|| cx.create(), |dir| Store::create_at(&dir.path().join("empty.db")))?;
    let apply = |commit| {
        scanning(|progress| pipeline::define(&store, commit, progress, |tx| wanted.apply(tx, prune))).map_err(in_file)
    };
    if prune && !dry_run && cx.would_ask() {
        let doomed: Vec<_> =
            apply(false)?.value.0.into_iter().filter(|change| change.action == ChangeKind::Delete).collect();
        let names: Vec<_> = doomed.iter().map(|change| format!("{} {}", change.noun, change.name)).collect();
        (!names.is_empty())
            .then(|| cx.ask(&format!("Delete {}", text::shorten(&names.join(", "), 400))))
            .transpose()?;
    }
    let defined = apply(!dry_run)?;
    let (changes, warnings) = defined.value;
    warnings.iter().chain(&defined.warnings).for_each(output::warn);
    if cx.out.is_table() {
        changes.iter().try_for_each(|change| print(cx, change))
    } else {
        cx.out.list(&changes, "")
    }?;
    cx.out.flush()?;
    note(match (changes.len(), dry_run) {
        (0, _) => "Everything was already so.".to_owned(),
        (count, true) => format!("Would make {}.", plural(count, "change")),
        (count, false) => format!("Made {}.", plural(count, "change")),
    });
    if changes.iter().any(|change| change.action == ChangeKind::Set && ["profile", "object"].contains(&change.noun)) {
        note("A changed profile or object applies from each instance's next change, or a backfill.");
    }
    Ok(())
}

fn print(cx: &mut Context, Change { action, noun, name, lines }: &Change) -> Result<()> {
    cx.out.line(format!("{action} {noun} {}", text::escape(name)).trim_end())?;
    let tone = |line: &str| Some(if line.starts_with('+') { Tone::Good } else { Tone::Bad });
    lines.iter().try_for_each(|line| cx.out.line(format!("  {}", Stream::Out.paint(tone(line), &text::escape(line)))))
}

use std::path::PathBuf;

use anyhow::Context as _;

use crate::{
    catalog::{Change, ChangeKind, Wanted},
    cli::{paths, pipeline::scanning, prelude::*},
    model::text,
    output::terminal::{Stream, Tone},
    pipeline,
    store::{Address, Creation, Location, Store},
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
    let in_file = |error: Error| error.in_file(paths::name(&file));
    let address = cx.location()?.address;
    // The file is read before the store is opened, so that a refused file creates none.
    let wanted = Wanted::read(paths::open(&address, &file)?, files::parent(&file)).map_err(in_file)?;
    // A dry run creates none either, and compares the file with an empty one.
    let scratch;
    let store = if dry_run && !address.exists() {
        scratch = tempfile::tempdir().context("cannot create a temporary directory")?;
        Store::open(&Location::of(Address::File(scratch.path().join("empty.db"))), Creation::PRIVATE)?
    } else {
        cx.create()?
    };
    let apply = |commit| {
        scanning(|progress| pipeline::define(&store, commit, progress, |tx| wanted.apply(tx, prune))).map_err(in_file)
    };
    if prune && !dry_run && cx.would_ask() {
        let (changes, _) = apply(false)?.value;
        let deletions = changes.iter().filter(|change| change.action == ChangeKind::Delete);
        let names: Vec<_> = deletions.map(|change| format!("{} {}", change.noun, change.name)).collect();
        if !names.is_empty() {
            cx.ask(&format!("Delete {}", text::shorten(&names.join(", "), 400)))?;
        }
    }
    let defined = apply(!dry_run)?;
    let (changes, warnings) = defined.value;
    warnings.iter().chain(&defined.warnings).for_each(output::warn);
    if cx.out.is_table() {
        changes.iter().try_for_each(|change| print(cx, change))?;
    } else {
        cx.out.list(&changes, "")?;
    }
    cx.out.flush()?;
    note(match changes.len() {
        0 => "Everything was already so.".to_owned(),
        count if dry_run => format!("Would make {}.", plural(count, "change")),
        count => format!("Made {}.", plural(count, "change")),
    });
    if changes.iter().any(|change| change.action == ChangeKind::Set && ["profile", "object"].contains(&change.noun)) {
        note("A changed profile or object applies from each instance's next change, or a backfill.");
    }
    Ok(())
}

fn print(cx: &mut Context, Change { action, noun, name, lines }: &Change) -> Result<()> {
    cx.out.line(format!("{action} {noun} {}", text::escape(name)).trim_end())?;
    for line in lines {
        let tone = if line.starts_with('+') { Tone::Good } else { Tone::Bad };
        cx.out.line(format!("  {}", Stream::Out.paint(Some(tone), &text::escape(line))))?;
    }
    Ok(())
}

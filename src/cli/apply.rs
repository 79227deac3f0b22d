use std::path::PathBuf;

use crate::{
    catalog::{Applied, Change, ChangeKind, Wanted},
    cli::{consent::Consent, paths, pipeline::scanning, prelude::*},
    model::text,
    output::terminal::{Stream, Tone},
    pipeline,
    store::Tx,
    sys::files,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane apply queues.toml --dry-run", "qlane apply queues.toml --prune --yes"))]
#[command(long_about = "Make the definitions match a TOML file, in one transaction, and print what changed.\n\n\
    Each [[queue]], [[mapping]] and so on has the flags of its `add` command as keys. What a definition leaves out \
    goes back to its default. Relative paths and commands start in the file's directory.\n\n\
    A secret that is written as { from-env = \"NAME\" } comes from that variable, or else keeps its stored value.")]
pub struct Args {
    /// As `qlane export` writes it (- is stdin)
    file: PathBuf,
    /// Print what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Also delete the definitions that the file does not have. If messages go too, a script needs --yes
    #[arg(long)]
    prune: bool,
}

impl Row for Change {
    const COLUMNS: &[&str] = &["action", "noun", "name"];
}

pub fn run(Args { file, dry_run, prune }: Args, cx: &mut Context) -> Result<()> {
    let in_file = |error: Error| error.in_file(paths::name(&file));
    let address = cx.location()?.address;
    // The file is read first, so that a refused file creates no store.
    let open = || address.exists().then(|| cx.open()).transpose();
    let wanted = Wanted::read(paths::open(&address, &file)?, files::parent(&file), open).map_err(in_file)?;
    let (store, _scratch) = cx.create_unless(dry_run)?;
    let apply = |commit, consent: Option<&Consent>| {
        let change = |tx: &Tx| {
            let applied = wanted.apply(tx, prune)?;
            consent.map_or(Ok(()), |consent| consent.check(applied.deleted_messages)).map(|()| applied)
        };
        scanning(|progress| pipeline::define(&store, commit, progress, change)).map_err(in_file)
    };
    let needs_consent = prune && !dry_run && cx.needs_confirming();
    let consent = if needs_consent { Some(ask(cx, &apply(false, None)?.value)?) } else { None };
    let defined = apply(!dry_run, consent.as_ref())?;
    let Applied { changes, warnings, deleted_messages } = defined.value;
    warnings.iter().chain(&defined.warnings).for_each(output::warn);
    if cx.out.is_table() {
        changes.iter().try_for_each(|change| print(cx, change))?;
    } else {
        cx.out.list(&changes, "")?;
    }
    cx.out.flush()?;
    let loss = if deleted_messages > 0 {
        format!(", deleting {}", plural(deleted_messages, "message"))
    } else {
        String::new()
    };
    note(match changes.len() {
        0 => "Everything was already so.".to_owned(),
        count if dry_run => format!("Would make {}{loss}.", plural(count, "change")),
        count => format!("Made {}{loss}.", plural(count, "change")),
    });
    if changes.iter().any(|change| change.action == ChangeKind::Set && ["profile", "object"].contains(&change.noun)) {
        note("A changed profile or object applies from each instance's next change, or a backfill.");
    }
    Ok(())
}

/// A person who is there is asked about any deletion.
fn ask(cx: &Context, trial: &Applied) -> Result<Consent> {
    let deletions = trial.changes.iter().filter(|change| change.action == ChangeKind::Delete);
    let names: Vec<_> = deletions.map(|change| format!("{} {}", change.noun, change.name)).collect();
    let what = text::shorten(&names.join(", "), 400).into_owned();
    if trial.deleted_messages == 0 && !names.is_empty() {
        cx.ask(&format!("Delete {what}"))?;
    }
    Consent::ask(cx, &what, trial.deleted_messages)
}

fn print(cx: &mut Context, Change { action, noun, name, lines }: &Change) -> Result<()> {
    cx.out.line(format!("{action} {noun} {}", text::escape(name)).trim_end())?;
    for line in lines {
        let tone = if line.starts_with('+') { Tone::Good } else { Tone::Bad };
        cx.out.line(format!("  {}", Stream::Out.paint(Some(tone), &text::escape(line))))?;
    }
    Ok(())
}

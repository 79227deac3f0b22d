use crate::{
    catalog::watch,
    cli::prelude::*,
    model::{Subject, Target},
    output::rows::WatchRow,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane queue unwatch orders --email ops@example.com", "qlane queue unwatch 'app_*'    # every target"))]
pub struct Args {
    /// Names or quoted globs, as they were given to `watch`
    #[arg(value_name = "QUEUE", required = true)]
    patterns: Vec<String>,
    #[command(flatten)]
    target: Target,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    remove(cx, &args.patterns.into_iter().map(Subject::Queue).collect::<Vec<_>>(), &args.target)
}

pub fn remove(cx: &mut Context, subjects: &[Subject], target: &Target) -> Result<()> {
    let target = target.is_given().then(|| target.to_string());
    let removed: Vec<_> = cx.open()?.write(Scope::All, |tx| {
        subjects.iter().map(|subject| watch::unwatch(tx, subject, target.as_deref())).collect()
    })?;
    for (subject, removed) in subjects.iter().zip(&removed) {
        removed.iter().for_each(|watch| note(format!("No longer watching {subject}: {}.", watch.target)));
        if removed.is_empty() {
            note(format!("Already not watching {subject} in that way; see `qlane queue watch --list`."));
        }
    }
    if cx.out.is_table() {
        Ok(())
    } else {
        cx.out.list(&removed.iter().flatten().map(WatchRow::from).collect::<Vec<_>>(), "")
    }
}

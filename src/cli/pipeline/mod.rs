mod status;

use crate::{
    cli::prelude::*,
    model::Source,
    output::progress::Progress,
    pipeline::{self, OnProgress},
    store::{Store, Tx},
};

noun!(examples!(
    "qlane source add shop shop.db",
    "qlane object add order --source shop --table orders --child lines",
    "qlane subscriber add archive --object order --to-dir changes",
    "qlane run-workers --drain; qlane pipeline status",
));

verbs! {
    /// Show each phase's backlog, errors and lag
    Status(status),
}

/// The file, once what it knows of the sources is up to date.
pub fn examined(cx: &Context) -> Result<Store> {
    let store = cx.open()?;
    pipeline::examine_sources(&store)?;
    Ok(store)
}

/// What to say after a change that may leave a source's subscribers out of date.
pub fn how_subscribers_hear(tx: &Tx, source: &str) -> Result<String> {
    Ok(if tx.get::<Source>(source)?.auto_resync {
        "A worker publishes the difference.".to_owned()
    } else {
        format!("`qlane source resync {source}` publishes the difference.")
    })
}

/// Runs something that goes over every instance, with a progress bar.
pub fn scanning<T>(work: impl FnOnce(OnProgress) -> Result<T>) -> Result<T> {
    let progress = Progress::counting("Scanning", 0);
    work(&|done, total| progress.set(done, total, String::new()))
}

/// Changes definitions, and the sources with them. A dry run prints the SQL instead.
pub fn define<T>(cx: &mut Context, store: &Store, dry_run: bool, change: impl Fn(&Tx) -> Result<T>) -> Result<T> {
    let defined = scanning(|progress| pipeline::define(store, !dry_run, progress, change))?;
    defined.warnings.iter().for_each(output::warn);
    if dry_run {
        defined.sql.iter().try_for_each(|statement| cx.out.text(format!("{statement};\n").as_bytes()))?;
    }
    Ok(defined.value)
}

use std::time::{Duration, Instant};

use super::{Flags, ObjectRow};
use crate::{
    catalog,
    cli::{defining::IfNotExists, pipeline::define, prelude::*},
    model::{CaptureMode, Object, Source},
};

const SLOW_SCAN: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane object add order --source shop --table orders --child lines --dry-run",
    "qlane object add buyer --source shop --table customers --include orders/lines/products --exclude phone",
    "qlane object add customer --source shop --table customers --filter \"country = 'DE'\"",
))]
pub struct Args {
    name: String,
    /// The source that has its tables
    #[arg(long)]
    source: String,
    /// The root table, with a primary key. Each of its rows is one instance
    #[arg(long)]
    table: String,
    /// The columns that tell instances apart, for a view or a table with no primary key
    #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
    key: Vec<String>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    existing: IfNotExists,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let Flags { child, include, exclude, new_columns, formats, filter, dry_run } = args.flags;
    let object = Object {
        name: args.name,
        source: args.source,
        table: args.table,
        key: args.key,
        child,
        include,
        exclude,
        formats,
        filter,
        new_columns: new_columns.unwrap_or_default(),
        ..Object::default()
    };
    let name = &object.name;
    let store = cx.open()?;
    let began = Instant::now();
    let added = args.existing.forgive(define(cx, &store, dry_run, |tx| catalog::add(tx, object.clone())))?;
    if dry_run {
        return Ok(());
    }
    if let Some(added) = added {
        let took = began.elapsed();
        note(format!("Added object {name}, with the columns {}.", added.columns.join(", ")));
        let source = store.read(|tx| tx.get::<Source>(&added.source))?;
        if source.capture == CaptureMode::Scan {
            note(cost_of_scanning(&source.name, took));
        }
        note(format!(
            "Next: `qlane subscriber add NAME --object {name} --exec COMMAND`, or choose fields with `qlane profile add`."
        ));
    }
    cx.out.for_scripts(|| store.read(|tx| ObjectRow::read(tx, name)))
}

/// Adding an object reads all of it once, as each scan does.
fn cost_of_scanning(source: &str, took: Duration) -> String {
    let triggers = format!("`qlane source set {source} --capture triggers`");
    let advice = if took > SLOW_SCAN {
        format!("With a busy source, changes can wait six times that, so triggers would serve better: {triggers}.")
    } else {
        "Triggers would serve better once that is over a second.".to_owned()
    };
    format!("Its changes are found by a scan, which takes about {:.2}s. {advice}", took.as_secs_f64().max(0.01))
}

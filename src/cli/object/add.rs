use super::{Flags, ObjectRow};
use crate::{
    catalog,
    cli::{defining::IfNotExists, pipeline::define, prelude::*},
    model::Object,
};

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
    let Flags { child, include, exclude, formats, filter, dry_run } = args.flags;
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
        ..Object::default()
    };
    let name = &object.name;
    let store = cx.open()?;
    let added = args.existing.forgive(define(cx, &store, dry_run, |tx| catalog::add(tx, object.clone())))?;
    if dry_run {
        return Ok(());
    }
    if added.is_some() {
        note(format!("Added object {name}; its changes are captured. Next: `qlane profile add NAME --object {name}`."));
    }
    cx.out.for_scripts(|| store.read(|tx| ObjectRow::read(tx, name)))
}

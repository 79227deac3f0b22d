use super::{ObjectRow, Terms};
use crate::{
    cli::{context::unless_existing, pipeline::define, prelude::*},
    model::Object,
    pipeline::objects,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane object add order --source shop --table orders --child lines --dry-run",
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
    #[command(flatten)]
    terms: Terms,
    /// Succeed, and change nothing, if it exists already
    #[arg(long)]
    if_not_exists: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let Terms { child, filter, dry_run } = args.terms;
    let object = Object { name: args.name, source: args.source, table: args.table, child, filter, ..Object::default() };
    let (store, name) = (cx.open()?, &object.name);
    let added = unless_existing(args.if_not_exists, define(cx, &store, dry_run, |tx| objects::add(tx, &object)))?;
    added.iter().flatten().for_each(output::warn);
    if dry_run {
        return Ok(());
    }
    if added.is_some() {
        note(format!("Added object {name}; its changes are captured. Next: `qlane profile add NAME --object {name}`."));
    }
    cx.out.for_scripts(|| store.read(|tx| ObjectRow::read(tx, name)))
}

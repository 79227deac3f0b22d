use super::Change;
use crate::{
    catalog::{self, queue::QueueDefinition},
    cli::{defining::IfNotExists, paths, prelude::*},
};

#[derive(clap::Args)]
#[command(mut_arg("if_not_exists", |arg| arg.help("Succeed, and change nothing, if the new queue exists already")))]
#[command(after_help = examples!("qlane queue copy orders orders_eu --description 'Orders from the EU shop'"))]
pub struct Args {
    /// The queue whose settings to take. Its messages and --types stay with it
    from: String,
    /// The new queue
    to: String,
    #[command(flatten)]
    existing: IfNotExists,
    #[command(flatten)]
    change: Change,
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    paths::anchor(&mut args.change.settings)?;
    let Args { from, to, existing, change: Change { settings, unset } } = &args;
    let store = cx.open()?;
    let copied = store.write(Scope::All, |tx| catalog::add(tx, QueueDefinition::copy(tx, from, to, settings, unset)?));
    if let Some(added) = existing.forgive(copied)? {
        note(format!("Added queue {to}, like {from}."));
        super::add::advise(added.settings(), settings);
    }
    cx.out.for_scripts(|| super::row(&store, to))
}

use super::MappingRow;
use crate::{
    cli::{context::unless_existing, prelude::*},
    engine::mappings,
    model::{Document, Mapping, Priority, Route},
};

#[derive(clap::Args)]
#[command(mut_arg("integration", |arg| arg.hide(true)))]
#[command(after_help = examples!(
    "qlane mapping add -q reports --class Report",
    "qlane mapping add -q fast --actor cfo --data-area EU --priority high",
    "qlane mapping add -q work-units --process invoice --priority low",
))]
pub struct Args {
    /// Where matching messages go
    #[arg(short, long)]
    queue: String,
    /// The priority of matching messages that have none of their own
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    priority: Option<Priority>,
    /// It is for work units; --process implies this
    #[arg(long)]
    work_unit: bool,
    /// Succeed, and print its id, if a mapping with these fields exists already
    #[arg(long)]
    if_not_exists: bool,
    #[command(flatten)]
    route: Route,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let work_unit = args.work_unit || args.route.process.is_some();
    let mapping = Mapping { id: 0, queue: args.queue, priority: args.priority, work_unit, route: args.route };
    mapping.check()?;
    let store = cx.create()?;
    let stored = match unless_existing(args.if_not_exists, store.write(|tx| mappings::add(tx, mapping.clone())))? {
        Some(added) => added,
        None => store.read(|tx| tx.get(&mapping.name()))?,
    };
    if cx.out.is_table() { cx.out.line(stored.id) } else { cx.out.show(&MappingRow::from(stored)) }
}

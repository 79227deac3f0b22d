use super::MappingRow;
use crate::{
    cli::{defining::IfNotExists, prelude::*},
    model::{Document, Mapping, Priority, Route},
};

#[derive(clap::Args)]
#[command(mut_arg("integration", |arg| arg.hide(true)))]
#[command(mut_arg("if_not_exists", |arg| arg.help("Succeed, and print its id, if a mapping with these fields exists already")))]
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
    #[command(flatten)]
    existing: IfNotExists,
    #[command(flatten)]
    route: Route,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let work_unit = args.work_unit || args.route.process.is_some();
    let mapping = Mapping { id: 0, queue: args.queue, priority: args.priority, work_unit, route: args.route };
    mapping.check_fields()?;
    let store = cx.create()?;
    let stored = match args.existing.add(&store, &mapping)? {
        Some(added) => added,
        None => store.read(|tx| tx.get(&mapping.name()))?,
    };
    if cx.out.is_table() { cx.out.line(stored.id) } else { cx.out.show(&MappingRow::from(stored)) }
}

use super::MappingRow;
use crate::{
    cli::prelude::*,
    engine::mappings,
    model::{Priority, Route, fields},
};

#[derive(clap::Args)]
#[command(mut_arg("integration", |arg| arg.hide(true)))]
#[command(after_help = examples!("qlane mapping set 3 -q reports_slow", "qlane mapping set 3 --unset action,priority"))]
pub struct Args {
    id: i64,
    /// Where matching messages go
    #[arg(short, long)]
    queue: Option<String>,
    /// The priority of matching messages that have none of their own
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    priority: Option<Priority>,
    /// Remove these fields, or the priority
    #[arg(long, value_name = "FIELD", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    route: Route,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let (mapping, changed) = cx.open()?.write(|tx| {
        let old = mappings::get(tx, args.id)?;
        let mut new = old.clone();
        for name in &args.unset {
            match (fields::loose(name).as_str(), new.route.field_mut(&fields::loose(name))) {
                (_, Some(field)) => *field = None,
                ("priority", _) => new.priority = None,
                _ => {
                    return Err(
                        Error::usage(format!("a mapping has no '{name}' to unset")).hint("name a field, or priority")
                    );
                }
            }
        }
        new.route.overlay(&args.route);
        new.queue = args.queue.clone().unwrap_or(new.queue);
        new.priority = args.priority.or(new.priority);
        new.work_unit |= new.route.process.is_some();
        if new == old { Ok((old, false)) } else { Ok((mappings::replace(tx, &old, new)?, true)) }
    })?;
    let message =
        if changed { format!("Changed mapping {}.", args.id) } else { format!("Mapping {} was already so.", args.id) };
    cx.out.changed(&MappingRow::from(mapping), message)
}

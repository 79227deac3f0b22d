use super::MappingRow;
use crate::{
    catalog::mapping,
    cli::{defining, prelude::*},
    model::{Mapping, Priority, Route, fields},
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

impl Args {
    fn apply_to(&self, old: &Mapping) -> Result<Mapping> {
        let mut new = old.clone();
        for name in &self.unset {
            let field = fields::loose(name);
            match new.route.field_mut(&field) {
                Some(value) => *value = None,
                None if field == "priority" => new.priority = None,
                None => {
                    return Err(
                        Error::usage(format!("a mapping has no '{name}' to unset")).hint("name a field, or priority")
                    );
                }
            }
        }
        new.route.overlay(&self.route);
        new.queue = self.queue.clone().unwrap_or(new.queue);
        new.priority = self.priority.or(new.priority);
        new.work_unit |= new.route.process.is_some();
        Ok(new)
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let saved = defining::set(&cx.open()?, |tx| mapping::get(tx, args.id), |old| args.apply_to(old))?;
    let outcome = defining::outcome(&saved, args.id, "");
    cx.out.changed(&MappingRow::from(saved.definition), outcome)
}

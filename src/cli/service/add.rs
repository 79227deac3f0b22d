use super::ServiceRow;
use crate::{
    cli::{defining::IfNotExists, prelude::*},
    model::{Service, ServiceKind, ServiceSettings},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane service add shops --kind event --source shop --source outlet --events 500 --poll 1s",
    "qlane service add orders --kind publisher --object order --agents 4 --max-retries 3",
    "qlane service add partners --kind sender --subscriber billing --agents 2",
))]
pub struct Args {
    name: String,
    /// An event service extracts, a publisher publishes, and a sender delivers
    #[arg(long, ignore_case = true)]
    kind: ServiceKind,
    #[command(flatten)]
    flags: ServiceSettings,
    #[command(flatten)]
    existing: IfNotExists,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let service = Service { name: args.name, kind: args.kind, settings: args.flags, ..Service::default() };
    service.check_fields()?;
    let store = cx.create()?;
    if args.existing.add(&store, &service)?.is_some() {
        note(format!("Added service {}.", service.name));
    }
    cx.out.for_scripts(|| store.read(|tx| ServiceRow::read(tx, &service.name)))
}

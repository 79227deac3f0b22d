use super::ServiceRow;
use crate::{
    cli::{context::unless_existing, prelude::*},
    engine::services,
    model::{Service, ServiceKind, ServiceTerms},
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
    terms: ServiceTerms,
    /// Succeed, and change nothing, if it exists already
    #[arg(long)]
    if_not_exists: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let service = Service { name: args.name, kind: args.kind, terms: args.terms, ..Service::default() };
    service.check()?;
    let (store, name) = (cx.create()?, &service.name);
    if unless_existing(args.if_not_exists, store.write(|tx| services::add(tx, &service)))?.is_some() {
        note(format!("Added service {name}."));
    }
    cx.out.for_scripts(|| store.read(|tx| ServiceRow::read(tx, name)))
}

use super::GroupRow;
use crate::{
    catalog::group,
    cli::{defining::IfNotExists, paths, prelude::*},
    model::{Group, Settings},
};

#[derive(clap::Args)]
#[command(mut_arg("order", |arg| arg.help("EO: no order; EOIO: one lane [default: EO]")))]
#[command(mut_arg("types", |arg| arg.required(true).help("Its message types, in the sequence in which a package stores them")))]
#[command(after_help = examples!("qlane group add Parties --integration crm --types account,contact --order EOIO --exec ./load.sh"))]
pub struct Args {
    name: String,
    /// The integration that it belongs to
    #[arg(long, value_name = "NAME")]
    integration: String,
    #[command(flatten)]
    existing: IfNotExists,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    paths::anchor(&mut args.settings)?;
    let settings = Settings::default().changed(&args.settings, &[])?;
    let store = cx.create()?;
    if let Some(group) = args.existing.add(&store, &Group { settings, ..Group::new(&args.integration, &args.name) })? {
        note(format!("Added group {}. Its messages go to queue {}.", group.name, group.queue_name()));
    }
    cx.out.for_scripts(|| store.read(|tx| GroupRow::read(tx, group::get(tx, &args.name, Some(&args.integration))?)))
}

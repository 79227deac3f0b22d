use super::GroupRow;
use crate::{
    cli::{context::unless_existing, paths, prelude::*},
    engine::groups,
    model::Settings,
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
    /// Succeed, and change nothing, if it exists already
    #[arg(long)]
    if_not_exists: bool,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    paths::anchor(&mut args.settings)?;
    let store = cx.create()?;
    let added = store.write(|tx| groups::add(tx, &args.integration, &args.name, &args.settings));
    if let Some(group) = unless_existing(args.if_not_exists, added)? {
        note(format!("Added group {}. Its messages go to queue {}.", group.name, group.queue_name()));
    }
    cx.out.for_scripts(|| store.read(|tx| groups::get(tx, &args.name, Some(&args.integration))).map(GroupRow::from))
}

use super::ServiceRow;
use crate::{
    cli::{defining, prelude::*},
    engine::services,
    model::{self, Service, ServiceSettings},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane service set default-publisher --agents 2",
    "qlane service set orders --object order --object invoice    # these, in place of the present ones",
))]
pub struct Args {
    name: String,
    /// Return these options to their defaults
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    flags: ServiceSettings,
}

pub fn run(Args { name, unset, flags }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let change = |old: &Service| {
        let settings = model::unset(&old.settings, &unset, ServiceSettings::KEYS)?.overlaid(flags.clone());
        Ok(Service { settings, ..old.clone() })
    };
    let saved = defining::set(&store, |tx| services::get(tx, &name), change)?;
    cx.out.changed(&store.read(|tx| ServiceRow::read(tx, &name))?, defining::outcome(&saved, &name, ""))
}

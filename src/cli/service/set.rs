use super::ServiceRow;
use crate::{
    cli::prelude::*,
    engine::services,
    model::{self, Service, ServiceTerms},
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
    terms: ServiceTerms,
}

pub fn run(Args { name, unset, terms }: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.write(|tx| {
        let old = services::get(tx, &name)?;
        let terms = model::unset(&old.terms, &unset, ServiceTerms::KEYS)?.overlaid(terms);
        services::save(tx, &Service { terms, ..old })?;
        ServiceRow::read(tx, &name)
    })?;
    cx.out.changed(&row, format!("Changed service {name}."))
}

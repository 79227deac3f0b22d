use super::{Flags, ProfileRow};
use crate::{
    cli::{defining, pipeline::how_subscribers_hear, prelude::*},
    model::{self, Object, Profile},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane profile set totals --field id --field status    # these, in place of the present fields",
    "qlane profile set paid --unset filter",
))]
pub struct Args {
    name: String,
    /// Return these options to their defaults
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(Args { name, unset, flags }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let change = |old: &Profile| {
        Ok(flags.apply_to(model::unset(old, &unset, &["field", "json-field", "fixed", "filter", "format"])?))
    };
    let saved = defining::set(&store, |tx| tx.get(&name), change)?;
    let advice = store.read(|tx| how_subscribers_hear(tx, &tx.get::<Object>(&saved.definition.object)?.source))?;
    let outcome = defining::outcome(&saved, &name, &advice);
    cx.out.changed(&store.read(|tx| ProfileRow::read(tx, &name))?, outcome)
}

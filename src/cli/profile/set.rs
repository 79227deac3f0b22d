use super::{Flags, ProfileRow};
use crate::{
    cli::{defining, prelude::*},
    model::{self, Profile},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane profile set totals --field id --field status    # these, in place of the present fields",
    "qlane profile set paid --unset filter && qlane retry -q 'service.*'",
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
    let outcome = defining::outcome(&saved, &name, "It applies from each instance's next change, or a backfill.");
    cx.out.changed(&store.read(|tx| ProfileRow::read(tx, &name))?, outcome)
}

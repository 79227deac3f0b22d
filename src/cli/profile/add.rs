use super::{Flags, ProfileRow};
use crate::{
    cli::{defining::IfNotExists, prelude::*},
    model::Profile,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane profile add whole --object order",
    "qlane profile add totals --object order --field id --field 'total=(SELECT sum(price * qty) FROM lines)'",
    "qlane profile add skus --object order --json-field 'skus=(SELECT json_group_array(sku) FROM lines)'",
    "qlane profile add paid --object order --filter \"status = 'paid'\" --fixed system=shop --format xml",
))]
pub struct Args {
    name: String,
    /// The object that it is about
    #[arg(long)]
    object: String,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    existing: IfNotExists,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let profile = args.flags.apply_to(Profile { name: args.name, object: args.object, ..Profile::default() });
    let name = &profile.name;
    let store = cx.open()?;
    if args.existing.add(&store, &profile)?.is_some() {
        note(format!("Added profile {name}. Next: `qlane subscriber add NAME --profile {name} --exec CMD`."));
    }
    cx.out.for_scripts(|| store.read(|tx| ProfileRow::read(tx, name)))
}

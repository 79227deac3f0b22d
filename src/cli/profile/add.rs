use super::{ProfileRow, Terms};
use crate::{
    cli::{context::unless_existing, prelude::*},
    model::Profile,
    pipeline::profiles,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane profile add whole --object order",
    "qlane profile add totals --object order --field id --field 'total=(SELECT sum(price * qty) FROM lines)'",
    "qlane profile add paid --object order --filter \"status = 'paid'\" --fixed system=shop --format xml",
))]
pub struct Args {
    name: String,
    /// The object that it is about
    #[arg(long)]
    object: String,
    #[command(flatten)]
    terms: Terms,
    /// Succeed, and change nothing, if it exists already
    #[arg(long)]
    if_not_exists: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let profile = args.terms.apply_to(Profile { name: args.name, object: args.object, ..Profile::default() });
    let (store, name) = (cx.open()?, &profile.name);
    if unless_existing(args.if_not_exists, store.write(|tx| profiles::add(tx, &profile)))?.is_some() {
        note(format!("Added profile {name}. Next: `qlane subscriber add NAME --profile {name} --exec CMD`."));
    }
    cx.out.for_scripts(|| store.read(|tx| ProfileRow::read(tx, name)))
}

use super::SubscriberRow;
use crate::{
    catalog::subscriber::{self, SubscriberDefinition},
    cli::{defining, prelude::*, queue::Change},
    model::Subscriber,
    output,
};

#[derive(clap::Args)]
#[command(mut_arg("commands", |arg| arg.hide(true)))]
#[command(after_help = examples!(
    "qlane subscriber set billing --http https://new.example.com/in --retry-expiry 7d",
    "qlane subscriber set archive --active no    # nothing is published for it meanwhile",
))]
pub struct Args {
    name: String,
    /// Its profiles, in place of the present ones; repeatable
    #[arg(long, num_args = 1.., value_delimiter = ',')]
    profile: Vec<String>,
    #[command(flatten)]
    change: Change,
}

pub fn run(Args { name, profile, mut change }: Args, cx: &mut Context) -> Result<()> {
    if profile.is_empty() || !change.is_empty() {
        change.prepare("subscriber")?;
    }
    let store = cx.open()?;
    let changed = |old: &SubscriberDefinition| {
        Ok(SubscriberDefinition {
            name: old.name.clone(),
            profile: if profile.is_empty() { old.profile.clone() } else { profile.clone() },
            settings: old.settings.changed(&change.settings, &change.unset)?,
        })
    };
    let saved = defining::set(&store, |tx| subscriber::get(tx, &name), changed)?;
    if saved.changed && change.settings.active.is_some() && !saved.definition.settings.is_active() {
        output::warn(format!(
            "changes and deletes are lost to subscriber {name} while it is inactive, until `qlane subscriber backfill \
            {name} --deletes`; to have them kept, leave it active and run `qlane queue stop {}`",
            Subscriber::queue_name(&name)
        ));
    }
    cx.out.changed(&store.read(|tx| SubscriberRow::read(tx, &name))?, defining::outcome(&saved, &name, ""))
}

use super::SubscriberRow;
use crate::{
    catalog::subscriber::{self, SubscriberDefinition},
    cli::{defining, prelude::*, queue::Change},
    model::{Body, Subscriber},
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
    /// The objects that it gets whole. This and --profile replace all that it gets now; repeatable
    #[arg(long, num_args = 1.., value_delimiter = ',')]
    object: Vec<String>,
    /// Its profiles; repeatable
    #[arg(long, num_args = 1.., value_delimiter = ',')]
    profile: Vec<String>,
    /// message, or data for that field alone; over HTTP a deletion is then a DELETE
    #[arg(long)]
    body: Option<Body>,
    #[command(flatten)]
    change: Change,
}

pub fn run(Args { name, object, profile, body, mut change }: Args, cx: &mut Context) -> Result<()> {
    let gets_others = !object.is_empty() || !profile.is_empty();
    if !(gets_others || body.is_some()) || !change.is_empty() {
        change.prepare("subscriber")?;
    }
    let store = cx.open()?;
    let changed = |old: &SubscriberDefinition| {
        let mut subscriber = Subscriber { body: body.unwrap_or(old.subscriber.body), ..old.subscriber.clone() };
        if gets_others {
            (subscriber.object, subscriber.profile) = (object.clone(), profile.clone());
        }
        Ok(SubscriberDefinition { subscriber, settings: old.settings.changed(&change.settings, &change.unset)? })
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

use super::SubscriberRow;
use crate::{
    cli::{prelude::*, queue::Change},
    engine::subscribers,
    model::Subscriber,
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
    let row = cx.open()?.write(|tx| {
        let (old, queue) = (tx.get::<Subscriber>(&name)?, subscribers::queue_of(tx, &name)?);
        let subscriber = if profile.is_empty() { old } else { Subscriber { profile, ..old } };
        subscribers::save(tx, &subscriber, queue.settings.changed(&change.settings, &change.unset)?)?;
        SubscriberRow::read(tx, &name)
    })?;
    cx.out.changed(&row, format!("Changed subscriber {name}."))
}

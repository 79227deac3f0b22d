use super::SubscriberRow;
use crate::{
    catalog::subscriber::SubscriberDefinition,
    cli::{defining::IfNotExists, paths, prelude::*},
    model::Settings,
};

#[derive(clap::Args)]
#[command(mut_arg("commands", |arg| arg.hide(true)))]
#[command(mut_arg("retry", |arg| arg.help("none, interval or backoff [default: backoff]")))]
#[command(after_help = examples!(
    "qlane subscriber add billing --profile totals --http https://billing.example.com/in",
    "qlane subscriber add archive --profile whole --to-dir /srv/archive",
    "qlane subscriber add search --profile whole --stream 'python3 index.py' --max-threads 4",
))]
pub struct Args {
    name: String,
    /// A profile whose messages it gets; repeatable
    #[arg(long, required = true, num_args = 1.., value_delimiter = ',')]
    profile: Vec<String>,
    #[command(flatten)]
    existing: IfNotExists,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    paths::anchor(&mut args.settings)?;
    let store = cx.open()?;
    let settings = Settings::default().changed(&args.settings, &[])?;
    let subscriber = SubscriberDefinition { name: args.name, profile: args.profile, settings };
    let name = &subscriber.name;
    if args.existing.add(&store, &subscriber)?.is_some() {
        note(format!("Added subscriber {name}. It gets instances as they change, and deletes only of published ones."));
        output::hint(format!("send it all that exist now with `qlane subscriber backfill {name}`"));
    }
    cx.out.for_scripts(|| store.read(|tx| SubscriberRow::read(tx, name)))
}

use super::SubscriberRow;
use crate::{
    catalog::subscriber::SubscriberDefinition,
    cli::{defining::IfNotExists, paths, prelude::*},
    model::{Body, Settings, Subscriber},
};

#[derive(clap::Args)]
#[command(mut_arg("commands", |arg| arg.hide(true)))]
#[command(mut_arg("retry", |arg| arg.help("none, interval or backoff [default: backoff]")))]
#[command(after_help = examples!(
    "qlane subscriber add billing --profile totals --http https://billing.example.com/in",
    "qlane subscriber add crm --object customer --body data --http https://crm.example.com --method PUT --http-path '/people/{key.id}'",
    "qlane subscriber add search --object order --stream 'python3 index.py' --max-threads 4",
))]
pub struct Args {
    name: String,
    /// An object that it gets whole; repeatable
    #[arg(long, required_unless_present = "profile", num_args = 1.., value_delimiter = ',')]
    object: Vec<String>,
    /// A profile whose messages it gets; repeatable
    #[arg(long, num_args = 1.., value_delimiter = ',')]
    profile: Vec<String>,
    /// message, or data for that field alone; over HTTP a deletion is then a DELETE
    #[arg(long, default_value_t)]
    body: Body,
    #[command(flatten)]
    existing: IfNotExists,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    paths::anchor(&mut args.settings)?;
    let store = cx.open()?;
    let settings = Settings::default().changed(&args.settings, &[])?;
    let subscriber =
        Subscriber { name: args.name.clone(), profile: args.profile, object: args.object, body: args.body };
    let name = &args.name;
    if args.existing.add(&store, &SubscriberDefinition { subscriber, settings })?.is_some() {
        note(format!("Added subscriber {name}. It gets instances as they change."));
        output::hint(format!("send it all that exist now with `qlane subscriber backfill {name}`"));
    }
    cx.out.for_scripts(|| store.read(|tx| SubscriberRow::read(tx, name)))
}

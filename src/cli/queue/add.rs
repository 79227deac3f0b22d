use crate::{
    catalog::queue::QueueDefinition,
    cli::{defining::IfNotExists, paths, prelude::*},
    model::{Handler, Order, Retry, Settings},
    output::terminal::Stream,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane queue add profiles --partition-by user --exec ./sync.sh --max-threads 4",
    "qlane queue add ledger --order strict --stream 'python3 post.py'",
    "qlane queue add hooks --http https://example.com/in --secret-file hook.key --rate 10/s",
    "qlane queue add builds --commands --max-threads 2 --time-limit 1h",
))]
pub struct Args {
    /// Letters, digits, '.', '_' and '-'
    name: String,
    #[command(flatten)]
    existing: IfNotExists,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    paths::anchor(&mut args.settings)?;
    let name = &args.name;
    // It is checked before the store is opened, so that a refused command creates none.
    let new = QueueDefinition::new(name, &args.settings)?;
    let store = cx.create()?;
    if let Some(added) = args.existing.add(&store, &new)? {
        let settings = added.settings();
        note(format!("Added queue {name}."));
        advise(settings, &args.settings);
        if settings.order() == Order::Key && settings.partition_by().is_empty() {
            note("Messages with the same --key run in order; a message without a key is a lane by itself.");
            if args.settings.order.is_none() && Stream::Err.is_terminal() {
                output::hint(format!(
                    "to keep messages without a key in order, run `qlane queue set {name} --order strict`"
                ));
            }
        }
        if settings.handler() == Handler::None {
            output::hint(format!("it has no handler yet; give it one with `qlane queue set {name} --exec CMD`"));
        }
    }
    cx.out.for_scripts(|| super::row(&store, name))
}

/// Points out settings that were just given and will not do what they seem to.
pub fn advise(settings: &Settings, given: &Settings) {
    let tunes_retries = given.retry_interval.or(given.retry_expiry).or(given.retry_max_interval).is_some();
    if (tunes_retries || given.max_attempts > Some(1)) && settings.retry() == Retry::None {
        output::warn("nothing is retried until --retry is interval or backoff");
    }
    if let Some(dir) = given.dir.as_ref().filter(|dir| !std::path::Path::new(dir).is_dir()) {
        output::warn(format!("the directory {dir} does not exist; messages will fail until it does"));
    }
}

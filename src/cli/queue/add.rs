use crate::{
    cli::{context::unless_existing, paths, prelude::*},
    engine::queues,
    model::{Handler, Order, Queue, Retry, Settings, text},
    output::rows::QueueRow,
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
    /// Succeed, and change nothing, if it exists already
    #[arg(long)]
    if_not_exists: bool,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    paths::anchor(&mut args.settings)?;
    // Checked before the file is opened, so that a refused command creates no database.
    text::check_name("queue", &args.name)?;
    Settings::default().changed(&args.settings, &[])?;
    let store = cx.create()?;
    let added = unless_existing(args.if_not_exists, store.write(|tx| queues::add(tx, &args.name, &args.settings)))?;
    if let Some(queue) = &added {
        note(format!("Added queue {}.", queue.name));
        advise(queue, &args.settings);
        if queue.settings.order() == Order::Key && queue.settings.partition_by().is_empty() {
            note("Messages with the same --key run in order; a message without a key is a lane by itself.");
        }
        if queue.handler() == Handler::None {
            output::hint(format!(
                "it has no handler yet; give it one with `qlane queue set {} --exec CMD`",
                queue.name
            ));
        }
    }
    cx.out.for_scripts(|| store.read(|tx| QueueRow::read(tx, &*tx.queue_named(&args.name)?)))
}

/// Points out settings that were just given and will not do what they seem to.
pub fn advise(queue: &Queue, given: &Settings) {
    let tunes_retries = given.retry_interval.or(given.retry_expiry).or(given.retry_max_interval).is_some();
    if (tunes_retries || given.max_attempts > Some(1)) && queue.settings.retry() == Retry::None {
        output::warn("nothing is retried until --retry is interval or backoff");
    }
    if let Some(dir) = given.dir.as_ref().filter(|dir| !std::path::Path::new(dir).is_dir()) {
        output::warn(format!("the directory {dir} does not exist; messages will fail until it does"));
    }
}

use crate::{
    cli::prelude::*,
    engine::{
        wait::{self, Progress},
        why,
    },
    model::MessageId,
    store::Store,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane wait 42 43 --timeout 5m", "qlane wait $(qlane enqueue -q checks --from urls.txt)"))]
#[command(
    long_about = "Wait for messages to finish.\n\nExits 0 when all are done, 5 as soon as one has failed, was cancelled or is \
    behind a failed one, and 6 on --timeout."
)]
pub struct Args {
    #[arg(value_name = "ID", required = true, value_parser = super::parse_id)]
    ids: Vec<MessageId>,
    /// Give up after this long, with exit code 6
    #[arg(long, value_name = "D")]
    timeout: Option<Span>,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    wait_for(&cx.open()?, &args.ids, args.timeout, None)
}

pub fn wait_for(
    store: &Store,
    ids: &[MessageId],
    timeout: Option<Span>,
    added_after: Option<wait::Mark>,
) -> Result<()> {
    let (kind, id, prefix) = match wait::for_messages(store, ids, timeout, added_after)? {
        Progress::AllDone => return Ok(()),
        Progress::Stuck(id) => (ErrorKind::WorkFailed, id, ""),
        Progress::TimedOut(id) => (ErrorKind::DidNotHappen, id, "the timeout passed: "),
    };
    Err(match store.read(|tx| tx.find_message(id)?.map(|message| why::why(tx, &message)).transpose())? {
        Some(why) => Error::new(kind, format!("{prefix}message {id} {}", why.explanation)).hint(why.hint),
        None => Error::new(kind, format!("{prefix}message {id} was removed")).hint("see by whom with `qlane events`"),
    })
}

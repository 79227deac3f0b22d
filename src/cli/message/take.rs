use crate::{
    cli::prelude::*,
    engine::{
        clock_change, inbox, poll,
        pull::{self, Receipt},
    },
    intake::queues,
    model::{DEFAULT_QUEUE, Timestamp},
    output::{Format, rows::MessageRow},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "while m=$(qlane message take -q inbox); do",
    "  receipt=$(printf %s \"$m\" | jq -r .receipt)",
    "  printf %s \"$m\" | jq -r .payload | ./handle.sh &&",
    "    qlane message ack \"$receipt\" || qlane message fail \"$receipt\"",
    "done",
))]
#[command(long_about = "Claim the next message of a --pull queue, and print it as JSON with a receipt.\n\n\
    Exits 6 if there is none. Its lane waits until the receipt is given to ack or fail, or the lease runs out.")]
pub struct Args {
    /// A queue with --pull, or with no handler
    #[arg(short, long, default_value = DEFAULT_QUEUE)]
    queue: String,
    /// After this long without ack, fail or extend, the message goes back
    #[arg(long, value_name = "D", default_value = "5m", value_parser = Span::positive)]
    lease: Span,
    /// Wait for a message if there is none
    #[arg(long)]
    wait: bool,
    /// With --wait, give up after this long, with exit code 6
    #[arg(long, value_name = "D", requires = "wait")]
    timeout: Option<Span>,
}

#[derive(Default, Serialize)]
struct Taken {
    #[serde(flatten)]
    message: MessageRow,
    receipt: Receipt,
    lease_expires_at: Timestamp,
}

impl Row for Taken {
    const COLUMNS: &[&str] = &["id", "receipt"];
    const ID: &str = "receipt";

    fn blank() -> Self {
        Self { message: MessageRow::blank(), ..Self::default() }
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let scope = store.read(|tx| tx.find_queue(&args.queue))?.map_or(Scope::All, |queue| Scope::queue(queue.id));
    let taken = poll::until(&store, if args.wait { args.timeout } else { Some(Span::ZERO) }, || {
        inbox::import_waiting(&store)?;
        clock_change::bring_retries_forward(&store)?;
        store.write(scope.clone(), |tx| {
            let Some((message, receipt)) = pull::take(tx, &*queues::ensure(tx, &args.queue)?, args.lease)? else {
                return Ok(None);
            };
            Ok(Some(Taken { message: tx.record_of(message)?.into(), receipt, lease_expires_at: tx.now + args.lease }))
        })
    })?;
    let nothing = || Error::new(ErrorKind::DidNotHappen, format!("queue '{}' has nothing to take", args.queue));
    if cx.out.is_table() {
        cx.out.format = Format::Jsonl;
    }
    cx.out.show(&taken.ok_or_else(nothing)?)
}

use std::str::FromStr;

use crate::{
    cli::prelude::*,
    engine::{deferral, pull::Receipt},
    model::{MessageId, Verdict, text},
    output::rows::MessageRow,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "[ -e upload.done ] || exec qlane message defer \"$QLANE_ID\" 30s",
    "qlane message defer \"$receipt\" 5m",
))]
#[command(long_about = "From a handler: run this message again later.\n\n\
    Once the handler has ended, whatever its exit code, the message is scheduled for D later, in its place in its \
    lane. That is no failure, spends no attempt and raises no notice. A stream handler answers `defer ID D`.")]
pub struct Args {
    /// $QLANE_ID, or the receipt from `qlane message take`
    #[arg(value_name = "ID|RECEIPT")]
    message: Running,
    /// How much later
    #[arg(value_name = "D")]
    wait: Span,
}

#[derive(Clone, Copy)]
enum Running {
    InHandler(MessageId),
    Taken(Receipt),
}

impl FromStr for Running {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        if let Ok(id) = word.parse() {
            return Ok(Self::InHandler(id));
        }
        let neither = |_| format!("'{}' is neither a message's id nor a receipt", text::shorten(word, 40));
        word.parse().map(Self::Taken).map_err(neither)
    }
}

pub fn run(Args { message, wait }: Args, cx: &mut Context) -> Result<()> {
    let id = match message {
        Running::Taken(receipt) => return super::ack::settle(cx, receipt, Verdict::Deferred(wait).into()),
        Running::InHandler(id) => id,
    };
    let store = cx.open()?;
    let record = store.write(Scope::queues([]), |tx| {
        deferral::request(tx, id, wait)?;
        tx.record_of(tx.message(id)?)
    })?;
    if output::terminal::is_attended() {
        note(format!("Message {id} will run again {wait} after its handler has ended."));
    }
    cx.out.for_scripts(|| Ok(MessageRow::from(record)))
}

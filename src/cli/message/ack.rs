use std::{ffi::OsString, os::unix::ffi::OsStringExt};

use crate::{
    cli::prelude::*,
    engine::pull::{self, Receipt},
    model::Outcome,
    output::rows::MessageRow,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message ack \"$receipt\"", "qlane message ack \"$receipt\" --result 'invoice 1042'"))]
pub struct Args {
    /// From `qlane message take`
    receipt: Receipt,
    /// Keep this as the message's result
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    result: Option<OsString>,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    settle(cx, args.receipt, Outcome { stdout: args.result.unwrap_or_default().into_vec(), ..Outcome::default() })
}

pub fn settle(cx: &mut Context, receipt: Receipt, outcome: Outcome) -> Result<()> {
    let store = cx.open()?;
    let record = store.write(receipt.scope(&store)?, |tx| pull::settle(tx, receipt, outcome.clone()))?;
    if output::terminal::is_attended() {
        note(format!("Message {} is {}.", receipt.message, record.state));
    }
    cx.out.for_scripts(|| Ok(MessageRow::from(record)))
}

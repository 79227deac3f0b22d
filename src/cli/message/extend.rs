use crate::{
    cli::prelude::*,
    engine::pull::{self, Receipt},
    model::{MessageId, Timestamp},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message extend \"$receipt\" --lease 10m"))]
pub struct Args {
    /// From `qlane message take`
    receipt: Receipt,
    /// The lease now ends this long from now
    #[arg(long, value_name = "D", default_value = "5m", value_parser = Span::positive)]
    lease: Span,
}

#[derive(Default, Serialize)]
struct Extended {
    id: MessageId,
    receipt: Receipt,
    lease_expires_at: Timestamp,
}

impl Row for Extended {
    const COLUMNS: &[&str] = &["id", "lease_expires_at"];
    const ID: &str = "id";
}

pub fn run(Args { receipt, lease }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let id = receipt.message;
    let Some(lease_expires_at) = store.write(receipt.scope(&store)?, |tx| pull::extend(tx, receipt, lease))? else {
        return Err(Error::conflict(format!("message {id} was cancelled")).hint("stop working on it"));
    };
    cx.out.for_scripts(|| Ok(Extended { id, receipt, lease_expires_at }))
}

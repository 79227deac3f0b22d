use crate::{
    cli::prelude::*,
    inspect::why::{self, Why},
    model::{MessageId, text},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane why 42", "qlane why 42 --json | jq -r .reason"))]
pub struct Args {
    #[arg(value_parser = super::parse_id)]
    id: MessageId,
}

impl Row for Why {
    const COLUMNS: &[&str] = &["id", "reason", "blocked_by?", "hint"];
    const ID: &str = "id";
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let why = cx.open()?.read(|tx| why::why(tx, &tx.message(args.id)?))?;
    if !cx.out.is_table() {
        return cx.out.show(&why);
    }
    cx.out.line(format!("Message {} in queue {} {}.", why.id, why.queue, text::escape(&why.explanation)))?;
    cx.out.line(format!("Next: {}", why.hint))
}

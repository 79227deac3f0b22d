use crate::{cli::prelude::*, pipeline};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane profile preview totals 17 | jq .data", "qlane profile preview stock berlin 4711"))]
pub struct Args {
    name: String,
    /// The instance's primary key: a value for each of its columns
    #[arg(required = true, allow_negative_numbers = true)]
    key: Vec<String>,
}

pub fn run(Args { name, key }: Args, cx: &mut Context) -> Result<()> {
    match cx.open()?.read(|tx| pipeline::preview(tx, &tx.get(&name)?, &key))? {
        Some(message) => cx.out.text(&[&message[..], b"\n"].concat()),
        None => {
            note("A filter keeps that instance out, so a subscriber would get nothing.");
            Ok(())
        }
    }
}

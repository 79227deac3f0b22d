use super::SubscriberRow;
use crate::{cli::prelude::*, model::Subscriber};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane subscriber list"))]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let rows: Vec<_> = cx
        .open()?
        .read(|tx| tx.list::<Subscriber>()?.iter().map(|one| SubscriberRow::read(tx, &one.name)).collect())?;
    cx.out.list(&rows, "No subscribers. Add one with `qlane subscriber add`.")
}

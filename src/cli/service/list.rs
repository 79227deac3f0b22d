use super::ServiceRow;
use crate::{
    cli::{pipeline::examined, prelude::*},
    engine::services,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane service list"))]
pub struct Args {}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let rows: Vec<_> =
        examined(cx)?.read(|tx| services::all(tx)?.iter().map(|one| ServiceRow::read(tx, &one.name)).collect())?;
    cx.out.list(&rows, "")
}

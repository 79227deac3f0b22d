use super::GroupRow;
use crate::{catalog::group, cli::prelude::*};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane group list --integration crm"))]
pub struct Args {
    /// Only those of this integration
    #[arg(long, value_name = "NAME")]
    integration: Option<String>,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let mut all = store.read(group::all)?;
    all.retain(|group| args.integration.as_ref().is_none_or(|integration| group.integration == *integration));
    let rows: Vec<_> = store.read(|tx| all.iter().map(|group| GroupRow::read(tx, group.clone())).collect())?;
    cx.out.list(&rows, "No groups. Add one with `qlane group add`.")
}

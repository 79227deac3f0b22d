use super::MappingRow;
use crate::{
    catalog::{self, mapping},
    cli::prelude::*,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane mapping delete 3", "qlane mapping delete $(qlane mapping list -q old -o ids)"))]
pub struct Args {
    #[arg(value_name = "ID", required = true)]
    ids: Vec<i64>,
    /// Say what would be deleted, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let deleted = cx.open()?.write_if(!args.dry_run, Scope::All, |tx| {
        let chosen = mapping::get_all(tx, &args.ids)?;
        chosen.iter().try_for_each(|mapping| catalog::delete(tx, mapping, false))?;
        Ok(chosen)
    })?;
    for mapping in &deleted {
        let verb = if args.dry_run { "Would delete" } else { "Deleted" };
        note(format!("{verb} mapping {} ({} to {}).", mapping.id, mapping.describe(), mapping.queue));
    }
    if cx.out.is_table() {
        return Ok(());
    }
    cx.out.list(&deleted.into_iter().map(MappingRow::from).collect::<Vec<_>>(), "")
}

use super::{Flags, ObjectRow};
use crate::{
    catalog,
    cli::{defining, pipeline::define, prelude::*},
    model::{self, Object},
};

#[derive(clap::Args)]
#[command(mut_arg("child", |arg| arg.help("Its children, in place of the present ones; repeatable")))]
#[command(after_help = examples!("qlane object set order --child lines --child notes", "qlane object set customer --unset filter"))]
pub struct Args {
    name: String,
    /// The new name of its root table, after that was renamed
    #[arg(long)]
    table: Option<String>,
    /// Remove its filter, or every child, include, exclude or as
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(Args { name, table, unset, flags }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let saved = define(cx, &store, flags.dry_run, |tx| {
        let old = tx.get::<Object>(&name)?;
        let mut new = model::unset(&old, &unset, &["child", "include", "exclude", "as", "filter"])?;
        for (list, given) in [
            (&mut new.child, &flags.child),
            (&mut new.include, &flags.include),
            (&mut new.exclude, &flags.exclude),
            (&mut new.formats, &flags.formats),
        ] {
            if !given.is_empty() {
                list.clone_from(given);
            }
        }
        new.table = table.clone().unwrap_or(new.table);
        new.filter = flags.filter.clone().or(new.filter);
        catalog::replace(tx, &old, new)
    })?;
    saved.warnings.iter().for_each(output::warn);
    if flags.dry_run {
        return Ok(());
    }
    let advice = format!("`qlane source resync {}` publishes the difference now.", saved.definition.source);
    cx.out.changed(&store.read(|tx| ObjectRow::read(tx, &name))?, defining::outcome(&saved, &name, &advice))
}

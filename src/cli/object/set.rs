use super::{ObjectRow, Terms};
use crate::{
    cli::{pipeline::define, prelude::*},
    model::{self, Object},
    pipeline::objects,
};

#[derive(clap::Args)]
#[command(mut_arg("child", |arg| arg.help("Its children, in place of the present ones; repeatable")))]
#[command(after_help = examples!("qlane object set order --child lines --child notes", "qlane object set customer --unset filter"))]
pub struct Args {
    name: String,
    /// Remove its filter, or every child
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(Args { name, unset, terms: Terms { child, filter, dry_run } }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let warnings = define(cx, &store, dry_run, |tx| {
        let old: Object = model::unset(&tx.get(&name)?, &unset, &["child", "filter"])?;
        objects::save(
            tx,
            &Object { child: if child.is_empty() { old.child } else { child }, filter: filter.or(old.filter), ..old },
        )
    })?;
    warnings.iter().for_each(output::warn);
    if dry_run {
        return Ok(());
    }
    let row = store.read(|tx| ObjectRow::read(tx, &name))?;
    cx.out.changed(
        &row,
        format!("Changed object {name}. `qlane source resync {}` publishes the difference now.", row.source),
    )
}

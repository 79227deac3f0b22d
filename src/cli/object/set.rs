use super::{Flags, ObjectRow};
use crate::{
    catalog,
    cli::{
        defining,
        pipeline::{define, how_subscribers_hear},
        prelude::*,
    },
    model::{self, Object},
    pipeline::definitions,
};

#[derive(clap::Args)]
#[command(mut_arg("child", |arg| arg.help("Its children, in place of the present ones; repeatable")))]
#[command(after_help = examples!("qlane object set order --child lines --child notes", "qlane object set order --add-column lines/discount", "qlane object set customer --unset filter"))]
pub struct Args {
    name: String,
    /// The new name of its root table, after that was renamed
    #[arg(long)]
    table: Option<String>,
    /// Publish a column that is withheld or excluded; repeatable
    #[arg(long, value_name = "[PATH/]COLUMN")]
    add_column: Vec<String>,
    /// Remove its filter, or every child, include, exclude or as
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(Args { name, table, add_column, unset, flags }: Args, cx: &mut Context) -> Result<()> {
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
        new.new_columns = flags.new_columns.unwrap_or(new.new_columns);
        new.exclude.retain(|excluded| !add_column.iter().any(|added| added.eq_ignore_ascii_case(excluded)));
        if !add_column.is_empty() {
            // A table that is included only now has its own columns first.
            new.columns = definitions::resolve_object(tx, &new, Some(&old))?.0.columns;
            new.columns.extend(add_column.clone());
        }
        catalog::replace(tx, &old, new)
    })?;
    saved.warnings.iter().for_each(output::warn);
    if flags.dry_run {
        return Ok(());
    }
    let (row, advice) =
        store.read(|tx| Ok((ObjectRow::read(tx, &name)?, how_subscribers_hear(tx, &saved.definition.source)?)))?;
    cx.out.changed(&row, defining::outcome(&saved, &name, &advice))?;
    let Object { layout, .. } = &saved.definition;
    let withheld = layout.column_paths(|shape| shape.withheld.iter().collect());
    if !withheld.is_empty() {
        note(format!("It withholds {}; --add-column publishes one.", withheld.join(", ")));
    }
    Ok(())
}

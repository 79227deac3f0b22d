use super::{GroupRow, Named};
use crate::{
    catalog::group,
    cli::{
        defining,
        prelude::*,
        queue::{Change, moved_defaults},
    },
};

#[derive(clap::Args)]
#[command(mut_arg("order", |arg| arg.help("EO: no order; EOIO: one lane. Changes only while its queue has no work")))]
#[command(after_help = examples!(
    "qlane group set Parties --types account,contact,address",
    "qlane group set DefaultIG --integration crm --exec ./load.sh --max-threads 4",
))]
pub struct Args {
    #[command(flatten)]
    group: Named,
    #[command(flatten)]
    change: Change,
}

pub fn run(mut args: Args, cx: &mut Context) -> Result<()> {
    args.change.prepare("group")?;
    let Change { settings, unset } = &args.change;
    let (old, saved, row) = cx.open()?.write(Scope::All, |tx| {
        let old = args.group.get(tx)?;
        let saved = group::set(tx, &old, settings, unset)?;
        let row = GroupRow::read(tx, saved.definition.clone())?;
        Ok((old, saved, row))
    })?;
    let outcome = defining::outcome(&saved, &saved.definition.name, "");
    cx.out.changed(&row, format!("{outcome} Its messages go to queue {}.", row.queue))?;
    moved_defaults(&old.settings, &saved.definition.settings).iter().for_each(note);
    Ok(())
}

use super::{GroupRow, Named};
use crate::{
    cli::{prelude::*, queue::Change},
    engine::groups,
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
    let (group, changed) = cx.open()?.write(|tx| {
        let old = args.group.get(tx)?;
        let group = groups::set(tx, &old, settings, unset)?;
        let changed = group.settings != old.settings;
        Ok((group, changed))
    })?;
    let outcome = if changed {
        format!("Changed group {}.", group.name)
    } else {
        format!("Group {} was already so.", group.name)
    };
    let message = format!("{outcome} Its messages go to queue {}.", group.queue_name());
    cx.out.changed(&GroupRow::from(group), message)
}

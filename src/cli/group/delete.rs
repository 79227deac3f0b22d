use super::{GroupRow, Named};
use crate::{cli::prelude::*, engine::groups};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane group delete Parties --integration crm"))]
pub struct Args {
    #[command(flatten)]
    group: Named,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let group = cx.open()?.write(|tx| {
        let group = args.group.get(tx)?;
        groups::delete(tx, &group).map(|()| group)
    })?;
    let message = format!("Deleted group {}. Its queue, if it had one, stays until you delete it.", group.name);
    cx.out.changed(&GroupRow::from(group), message)
}

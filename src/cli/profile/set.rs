use super::{ProfileRow, Terms};
use crate::{cli::prelude::*, model, pipeline::profiles};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane profile set totals --field id --field status    # these, in place of the present fields",
    "qlane profile set paid --unset filter && qlane retry -q 'service.*'",
))]
pub struct Args {
    name: String,
    /// Return these options to their defaults
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    unset: Vec<String>,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(Args { name, unset, terms }: Args, cx: &mut Context) -> Result<()> {
    let (changed, row) = cx.open()?.write(|tx| {
        let old = model::unset(&tx.get(&name)?, &unset, &["field", "fixed", "filter", "format"])?;
        Ok((profiles::save(tx, &terms.apply_to(old))?, ProfileRow::read(tx, &name)?))
    })?;
    let message = match changed {
        true => format!("Changed profile {name}. It applies from each instance's next change, or a backfill."),
        false => format!("Profile {name} was already so."),
    };
    cx.out.changed(&row, message)
}

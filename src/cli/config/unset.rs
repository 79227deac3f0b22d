use crate::{catalog::config, cli::prelude::*, model::ConfigEntry};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane config unset smtp.host    # go back to sendmail"))]
pub struct Args {
    key: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let key = ConfigEntry::key_named(&args.key)?;
    let was_set = cx.open()?.write(Scope::All, |tx| config::unset(tx, &key))?;
    note(if was_set { format!("Unset {key}.") } else { format!("{key} was unset already.") });
    Ok(())
}

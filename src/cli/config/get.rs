use crate::{
    cli::prelude::*,
    model::{ConfigEntry, ConfigKey},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane config get durability"))]
pub struct Args {
    key: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let key = ConfigEntry::key_named(&args.key)?;
    let default = key.parse().ok().and_then(ConfigKey::default_value);
    let default = default.map(|value| ConfigEntry { key: key.clone(), value: value.to_owned() });
    let entry = cx.open()?.read(|tx| tx.find(&key))?.or(default).ok_or_else(|| {
        Error::not_found(format!("{key} is not set")).hint(format!("set it with `qlane config set {key} VALUE`"))
    })?;
    if !cx.out.is_table() {
        return cx.out.show(&entry);
    }
    cx.out.text(entry.value.as_bytes())?;
    cx.out.line("")
}

use crate::{
    catalog,
    cli::{paths, prelude::*},
    model::{ConfigEntry, ConfigKey, Durability},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane config set smtp.host mail.example.com",
    "qlane config set mail.subject '[{host}] {queue}: {summary}'",
    "qlane config set literal.ORDERS 'Orders from the web shop'",
))]
pub struct Args {
    /// smtp.host, smtp.port, smtp.tls, smtp.helo, smtp.user, smtp.password-file, mail.from, mail.subject,
    /// mail.body, durability, worker-lease, or literal.NAME for a queue's --description-key
    key: String,
    #[arg(allow_hyphen_values = true)]
    value: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let is_path = ConfigEntry::key_named(&args.key)? == ConfigKey::SmtpPasswordFile.word();
    let entry = ConfigEntry::checked(&args.key, &if is_path { paths::absolute(&args.value)? } else { args.value })?;
    cx.open()?.write(Scope::All, |tx| catalog::put(tx, entry.clone()))?;
    if entry.key == ConfigKey::Durability.word() && entry.value == Durability::Normal.word() {
        output::warn("a power cut may now undo the latest commits; a killed process still loses nothing");
    }
    cx.out.changed(&entry, format!("Set {}.", entry.key))
}

use std::os::unix::fs::PermissionsExt;

use anyhow::Context as _;

use crate::{
    cli::prelude::*,
    store::{Address, Creation, Store},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane init", "qlane --db /srv/app/queue.db init --mode 0660"))]
pub struct Args {
    /// The file's permissions, in octal. Whoever can write to it can run commands as its workers
    /// [default: 0600]
    #[arg(long, value_parser = parse_mode)]
    mode: Option<u32>,
}

fn parse_mode(text: &str) -> Result<u32, &'static str> {
    let mode = u32::from_str_radix(text, 8).ok().filter(|mode| *mode <= 0o777 && mode & 0o600 == 0o600);
    mode.ok_or("give octal permissions that let the owner read and write, such as 0660")
}

#[derive(Default, Serialize)]
struct Initialised {
    database: String,
    created: bool,
}

impl Row for Initialised {
    const COLUMNS: &[&str] = &["database", "created"];
    const ID: &str = "database";
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let location = cx.location()?;
    let created = !location.address.exists();
    let store = Store::open(&location, args.mode.map_or(Creation::PRIVATE, |mode| Creation::Allowed { mode }))?;
    let database = store.address().to_string();
    if let (Some(mode), Address::File(path)) = (args.mode, store.address()) {
        let changed = std::fs::set_permissions(path, PermissionsExt::from_mode(mode));
        changed.with_context(|| format!("cannot change the mode of {database}"))?;
    }
    let message = if created { format!("Created {database}") } else { format!("{database} exists already") };
    cx.out.changed(&Initialised { database, created }, message)
}

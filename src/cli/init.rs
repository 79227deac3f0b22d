use crate::{
    cli::prelude::*,
    engine::environments,
    store::{Creation, Permissions, Store},
    sys::group,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane init",
    "qlane --db /srv/app/queue.db init --group app",
    "qlane --db postgres://ops@db.internal/app init",
))]
pub struct Args {
    /// The file's permissions, in octal. Whoever can write to it can run commands as its workers
    /// [default: 0600, or 0660 with --group]
    #[arg(long, value_parser = parse_mode)]
    mode: Option<u32>,
    /// Share the file with this Unix group, and its directory too if that holds nothing else
    #[arg(long, value_parser = parse_group)]
    group: Option<u32>,
    /// Share it even if unfinished commands then lose their submitter's environment
    #[arg(long)]
    force: bool,
}

fn parse_mode(text: &str) -> Result<u32, &'static str> {
    let mode = u32::from_str_radix(text, 8).ok().filter(|mode| *mode <= 0o777 && mode & 0o600 == 0o600);
    mode.ok_or("give octal permissions that let the owner read and write, such as 0660")
}

fn parse_group(text: &str) -> Result<u32, &'static str> {
    group::id_of(text).ok_or("there is no such Unix group; `id` lists yours")
}

#[derive(Default, Serialize)]
struct Initialised {
    database: String,
    created: bool,
    changes: Vec<String>,
}

impl Row for Initialised {
    const COLUMNS: &[&str] = &["database", "created"];
    const ID: &str = "database";
}

pub fn run(Args { mode, group, force }: Args, cx: &mut Context) -> Result<()> {
    let location = cx.location()?;
    let created = !location.address.exists();
    // Until it has its group, a new file is nobody else's.
    let creation = match (mode, group) {
        (Some(mode), None) => Creation::Allowed { mode },
        _ => Creation::PRIVATE,
    };
    let store = Store::open(&location, creation)?;
    let address = store.address();
    let mut changes = Vec::new();
    if mode.is_some() || group.is_some() {
        let wanted = Permissions { mode, group };
        let is_opened_up = wanted.are_shared() && !address.is_shared_by_hosts();
        if is_opened_up && store.write(Scope::All, |tx| environments::erase_private(tx, force))? {
            store.compact()?;
        }
        changes = address.set_permissions(wanted)?;
        address.obstacles_to_sharing().iter().chain(&store.lockouts()).for_each(output::warn);
    }
    let database = address.to_string();
    let mut message = if created { format!("Created {database}") } else { format!("{database} exists already") };
    for change in &changes {
        message += &format!("\nChanged {change}");
    }
    cx.out.changed(&Initialised { database, created, changes }, message)
}

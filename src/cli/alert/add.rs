use super::{AlertRow, Flags};
use crate::{
    cli::{defining::IfNotExists, prelude::*},
    model::{Alert, Target},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane alert add backlog -q orders --pending 1000 --oldest 15m --email ops@example.com",
    "qlane alert add no-backup --schedule backup --overdue 25h --email ops@example.com",
    "qlane alert add missed --schedule '*' --overdue auto --email ops@example.com",
    "qlane alert add publishing --service default-publisher --errors 0 --notify-exec ./page.sh",
))]
pub struct Args {
    name: String,
    #[command(flatten)]
    existing: IfNotExists,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let Some(subject) = args.flags.subject() else {
        return Err(Error::usage("what is the alert about?").hint("give -q QUEUE, --schedule NAME or --service NAME"));
    };
    let (every, target) = (Alert::default_every(), Target::default());
    let blank =
        Alert { name: args.name, subject, pending: None, errors: None, oldest: None, overdue: None, every, target };
    let alert = args.flags.apply_to(blank)?;
    alert.check_fields()?;
    let store = cx.create()?;
    if args.existing.add(&store, &alert)?.is_some() {
        note(format!("Added alert {}. Try its target with `qlane alert test {0}`.", alert.name));
    }
    cx.out.for_scripts(|| store.read(|tx| AlertRow::read(tx, &alert.name)))
}

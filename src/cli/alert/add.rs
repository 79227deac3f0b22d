use super::{AlertRow, Terms};
use crate::{
    cli::{context::unless_existing, prelude::*},
    engine::watches,
    model::{Alert, Target},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane alert add backlog -q orders --pending 1000 --oldest 15m --email ops@example.com",
    "qlane alert add publishing --service default-publisher --errors 0 --notify-exec ./page.sh",
))]
pub struct Args {
    name: String,
    /// Succeed, and change nothing, if it exists already
    #[arg(long)]
    if_not_exists: bool,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let subject = args
        .terms
        .subject()
        .ok_or_else(|| Error::usage("what is the alert about?").hint("give -q QUEUE or --service NAME"))?;
    let (every, target) = (Alert::default_every(), Target::default());
    let alert = args.terms.apply_to(Alert {
        name: args.name,
        subject,
        pending: None,
        errors: None,
        oldest: None,
        every,
        target,
    })?;
    alert.check()?;
    let store = cx.create()?;
    if unless_existing(args.if_not_exists, store.write(|tx| watches::add_alert(tx, &alert)))?.is_some() {
        note(format!("Added alert {}. Try its target with `qlane alert test {0}`.", alert.name));
    }
    cx.out.for_scripts(|| store.read(|tx| AlertRow::read(tx, &alert.name)))
}

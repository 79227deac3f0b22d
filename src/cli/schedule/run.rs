use crate::{
    cli::{
        message::{AcceptedRow, print_accepted, print_ids},
        prelude::*,
    },
    engine::{
        inbox,
        schedules::{self, SkipCause},
    },
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane wait --run $(qlane schedule run backup)"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    inbox::import_waiting(&store)?;
    let (accepted, skipped) = store.write(Scope::All, |tx| schedules::run(tx, &args.name))?;
    if skipped.is_some_and(|skipped| skipped.cause == SkipCause::Overlap) {
        note(format!("Nothing was added: run {} is still going, and the schedule has --overlap skip.", accepted.id));
        print_ids(cx);
        return cx.out.show(&AcceptedRow::new(&accepted, false));
    }
    print_accepted(cx, &accepted, &Default::default(), false)
}

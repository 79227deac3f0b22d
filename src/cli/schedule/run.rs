use crate::{
    cli::{message::print_accepted, prelude::*},
    engine::{inbox, schedules},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane wait $(qlane schedule run backup)"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    inbox::import_waiting(&store)?;
    let accepted = store.write(Scope::All, |tx| schedules::run(tx, &args.name))?;
    print_accepted(cx, &accepted, &Default::default(), false)
}

use crate::{
    cli::{message::print_receipt, prelude::*},
    engine::{inbox, schedules},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane wait $(qlane schedule run backup)"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let receipt = inbox::write_after_import(&cx.open()?, |tx| schedules::run(tx, &args.name))?;
    print_receipt(cx, &receipt, false)
}

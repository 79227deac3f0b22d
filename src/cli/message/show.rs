use crate::{
    cli::prelude::*,
    inspect::overview::MessageOverview,
    model::{Channel, Cut, MessageId, State},
    output::rows::MessageDetails,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message show 42", "qlane message show 42 --payload | ./sync.sh    # try it by hand"))]
pub struct Args {
    #[arg(value_parser = super::parse_id)]
    id: MessageId,
    /// Print only the payload, byte for byte
    #[arg(long, conflicts_with = "result")]
    payload: bool,
    /// Print only the result, byte for byte; exit 1 if it was cut, and 6 if it is yet to come
    #[arg(long)]
    result: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    if !args.payload && !args.result {
        let details = store.read(|tx| {
            let mut overview = MessageOverview::read(tx, args.id)?;
            if let Some(result) = overview.record.result.as_mut().filter(|_| cx.out.is_table()) {
                keep_start(result);
            }
            let copy = tx.latest_copy(&overview.record.message.slot)?;
            let mut details = MessageDetails::from(overview);
            details.requeued_as = copy;
            Ok(details)
        })?;
        return cx.out.show(&details);
    }
    let record = store.read(|tx| {
        let message = tx.message(args.id)?;
        if args.result { tx.record_of(message) } else { tx.record_without_result(message) }
    })?;
    let bytes = if args.payload { Some(record.payload) } else { record.result };
    if bytes.is_none() {
        let state = format!("message {} is {}", args.id, record.state);
        if record.state.is_pending() || record.state == State::Running {
            return Err(Error::new(ErrorKind::DidNotHappen, format!("{state}, and has no result yet"))
                .hint(format!("wait for it with `qlane wait {}`", args.id)));
        }
        output::warn(format!("{state}, and has no result"));
    }
    cx.out.text(&bytes.unwrap_or_default())?;
    if args.result && record.cuts[Channel::Stdout as usize] == Some(Cut::PASSED_ON) {
        return Err(Error::system(format!("the result of message {} was passed on, and not kept", args.id))
            .hint("keep results from now on with `qlane each -q NAME`"));
    }
    if args.result && record.cuts[Channel::Stdout as usize].is_some() {
        return Err(Error::system(format!("only a part of the result of message {} was kept", args.id))
            .hint(format!("keep more from now on with `qlane queue set {} --max-output SIZE`", record.queue)));
    }
    Ok(())
}

/// Keeps more than a table shows, and splits no character.
fn keep_start(result: &mut Vec<u8>) {
    const ENOUGH: usize = 64 << 10;
    let is_start_of_character = |at: &usize| result.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
    result.truncate((ENOUGH..ENOUGH + 4).find(is_start_of_character).unwrap_or(ENOUGH));
}

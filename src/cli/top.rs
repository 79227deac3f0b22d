use std::time::{Duration, Instant};

use anyhow::Context as _;

use crate::{
    cli::prelude::*,
    engine::{operator, queues, selection::Selection},
    output::{
        screen::{Request, Screen, Terminal},
        terminal::{self, Stream},
    },
    store::{Store, Tx},
    sys::signals,
};

const FRAME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = examples!("qlane top", "qlane top -q 'app_*'", "qlane top --once"))]
#[command(
    long_about = "Watch the queues live.\n\nEnter opens a queue to show its held lanes and failures, and a message \
    to show its log. s stops a queue and g starts it; r retries a message and c cancels it; Esc goes back and q quits."
)]
pub struct Args {
    /// Only these queues: names or quoted globs; repeatable
    #[arg(short, long = "queue", value_name = "QUEUE", value_delimiter = ',')]
    queues: Vec<String>,
    /// Print one frame as text, and exit
    #[arg(long)]
    once: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let (store, mut screen) = (cx.open()?, Screen::new(args.queues));
    screen.refresh(&store, (!args.once).then_some(FRAME))?;
    if args.once {
        return cx.out.line(screen.text(terminal::width().map_or(80, |width| width.try_into().unwrap_or(u16::MAX))));
    }
    if !Stream::Out.is_terminal() {
        return Err(
            Error::usage("the live screen needs a terminal").hint("use `qlane top --once`, or `qlane queue list`")
        );
    }
    // A key must not freeze the screen for as long as another process writes.
    store.set_lock_timeout(Duration::from_secs(2));
    let stop_requests = signals::stop_requests().context("cannot catch signals")?;
    let mut terminal = Terminal::enter().context("cannot set the terminal up")?;
    let (mut sampled, mut is_stale) = (Instant::now(), true);
    while stop_requests.reset() == 0 {
        let elapsed = Some(sampled.elapsed()).filter(|elapsed| *elapsed >= FRAME);
        if is_stale || elapsed.is_some() {
            sampled = elapsed.map_or(sampled, |_| Instant::now());
            screen.refresh(&store, elapsed)?;
            terminal.draw(&screen).context("cannot write to the terminal")?;
        }
        let key;
        (is_stale, key) = terminal.input(FRAME / 10).context("cannot read from the terminal")?;
        match key.and_then(|key| screen.press(key)) {
            Some(Request::Quit) => break,
            Some(request) => screen.status = carry_out(&store, &request).unwrap_or_else(|error| error.message),
            None => {}
        }
    }
    Ok(())
}

fn carry_out(store: &Store, request: &Request) -> Result<String> {
    let switch =
        |tx: &Tx, name: &String, stopped| queues::switch(tx, &Selection::named(std::slice::from_ref(name)), stopped);
    store.write(|tx| match request {
        Request::Stop(name) => switch(tx, name, true).map(|_| format!("Queue {name} stopped.")),
        Request::Start(name) => switch(tx, name, false).map(|_| format!("Queue {name} started.")),
        Request::Retry(id) => operator::retry(tx, &[*id]).map(|_| format!("Retrying message {id}.")),
        Request::Cancel(id) => operator::cancel(tx, &[*id]).map(|summary| match summary.requested.is_empty() {
            true => format!("Cancelled message {id}, releasing {} behind.", summary.released),
            false => format!("Asked its worker to end message {id}."),
        }),
        Request::Quit => Ok(String::new()),
    })
}

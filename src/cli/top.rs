use std::time::{Duration, Instant};

use anyhow::Context as _;

use crate::{
    cli::prelude::*,
    engine::{
        dashboard::{Dashboard, View},
        operator::Operation,
        queues,
        selection::Selection,
        why,
    },
    output::{
        screen::{Input, Request, Screen, Terminal},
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
    let store = cx.open()?;
    let selection = Selection::named(&args.queues);
    let mut screen = Screen::default();
    if args.once {
        refresh(&mut screen, &store, &selection, None)?;
        return cx.out.line(screen.text(terminal::width().map_or(80, |width| width.try_into().unwrap_or(u16::MAX))));
    }
    refresh(&mut screen, &store, &selection, Some(FRAME))?;
    if !Stream::Out.is_terminal() {
        return Err(
            Error::usage("the live screen needs a terminal").hint("use `qlane top --once`, or `qlane queue list`")
        );
    }
    // A key must not freeze the screen for as long as another process writes.
    store.set_lock_timeout(Duration::from_secs(2));
    let stop_requests = signals::stop_requests().context("cannot catch signals")?;
    let mut terminal = Terminal::enter().context("cannot set the terminal up")?;
    let mut sampled = Instant::now();
    let mut needs_drawing = true;
    while stop_requests.reset() == 0 {
        let mut since_sample = None;
        if sampled.elapsed() >= FRAME {
            since_sample = Some(sampled.elapsed());
            sampled = Instant::now();
        }
        if needs_drawing || since_sample.is_some() {
            refresh(&mut screen, &store, &selection, since_sample)?;
            terminal.draw(&screen).context("cannot write to the terminal")?;
        }
        let input = terminal.input(FRAME / 10).context("cannot read from the terminal")?;
        needs_drawing = input.is_some();
        let Some(Input::Key(key)) = input else { continue };
        match screen.press(key) {
            Some(Request::Quit) => break,
            Some(request) => {
                let outcome = store.write(Scope::All, |tx| carry_out(tx, &request));
                screen.status = outcome.unwrap_or_else(|error| error.message());
            }
            None => {}
        }
    }
    Ok(())
}

/// `since_sample` is given when it is time for another sample of the throughput.
fn refresh(screen: &mut Screen, store: &Store, selection: &Selection, since_sample: Option<Duration>) -> Result<()> {
    loop {
        match store.read(|tx| Dashboard::read(tx, selection, screen.view())) {
            Err(gone) if gone.kind == ErrorKind::NotFound && *screen.view() != View::Queues => {
                screen.status = gone.message();
                screen.back();
            }
            dashboard => {
                screen.show(&dashboard?, since_sample);
                return Ok(());
            }
        }
    }
}

/// Returns the line for the screen's status.
fn carry_out(tx: &Tx, request: &Request) -> Result<String> {
    Ok(match request {
        Request::Stop(name) => {
            queues::switch(tx, &Selection::one(name), true)?;
            format!("Queue {name} stopped.")
        }
        Request::Start(name) => {
            queues::switch(tx, &Selection::one(name), false)?;
            format!("Queue {name} started.")
        }
        Request::Retry(id) => {
            Operation::Retry.apply(tx, &[*id])?;
            format!("Retrying message {id}.")
        }
        Request::Cancel(id) => {
            let released = why::count_behind(tx, &tx.message(*id)?)?;
            if Operation::Cancel.apply(tx, &[*id])?.requested.is_empty() {
                format!("Cancelled message {id}, releasing {released} behind.")
            } else {
                format!("Asked its worker to end message {id}.")
            }
        }
        Request::Quit => String::new(),
    })
}

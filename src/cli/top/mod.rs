mod actions;
mod scanner;

use std::time::{Duration, Instant};

use anyhow::Context as _;

use self::scanner::Scanner;
use crate::{
    cli::prelude::*,
    inspect::{
        dashboard::{Dashboard, View},
        selection::Selection,
    },
    output::{
        screen::{Input, Request, Screen, Terminal},
        terminal::{self, Stream},
    },
    store::Store,
    sys::signals,
};

const FRAME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = examples!("qlane top", "qlane top -q 'app_*'", "qlane top --once"))]
#[command(long_about = "Watch the queues live: their backlog, rate, and how long messages wait and run.\n\n\
    Enter opens a queue to show its held lanes and failures, and a message to show its log. f groups the failures by \
    kind, and / searches keys, payloads and errors. r retries a message or a group, and c cancels it. s stops a queue \
    and g starts it. Esc goes back and q quits.")]
pub struct Args {
    /// Only these queues: names or quoted globs; repeatable
    #[arg(short, long = "queue", value_name = "QUEUE", value_delimiter = ',')]
    queues: Vec<String>,
    /// Print one frame as text, and exit
    #[arg(long)]
    once: bool,
}

struct Top {
    store: Store,
    selection: Selection,
    screen: Screen,
    scanner: Scanner,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let selection = Selection::named(&args.queues);
    let mut top = Top { store: cx.open()?, selection, screen: Screen::default(), scanner: Scanner::default() };
    top.refresh(Some(FRAME))?;
    if args.once {
        let width = terminal::width().map_or(80, |width| width.try_into().unwrap_or(u16::MAX));
        return cx.out.line(top.screen.text(width));
    }
    if !Stream::Out.is_terminal() {
        return Err(
            Error::usage("the live screen needs a terminal").hint("use `qlane top --once`, or `qlane queue list`")
        );
    }
    top.show_live()
}

impl Top {
    fn show_live(&mut self) -> Result<()> {
        // A key must not freeze the screen for as long as another process writes.
        self.store.set_lock_timeout(Duration::from_secs(2));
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
            let scanned = self.scanner.advance(&self.store, &self.selection, self.screen.view());
            needs_drawing |= self.leave_view_if_gone(scanned)?.unwrap_or(true);
            if needs_drawing || since_sample.is_some() {
                self.refresh(since_sample)?;
                terminal.draw(&self.screen).context("cannot write to the terminal")?;
            }
            let patience = if self.scanner.is_busy() { Duration::ZERO } else { FRAME / 10 };
            let input = terminal.input(patience).context("cannot read from the terminal")?;
            needs_drawing = input.is_some();
            let Some(Input::Key(key)) = input else { continue };
            match self.screen.press(key, self.scanner.answer()) {
                Some(Request::Quit) => break,
                Some(request) => {
                    let outcome = actions::carry_out(&self.store, &request);
                    self.screen.status = outcome.unwrap_or_else(|error| error.message());
                    self.scanner.forget();
                }
                None => {}
            }
        }
        Ok(())
    }

    /// `since_sample` is given when it is time for another sample of the throughput.
    fn refresh(&mut self, since_sample: Option<Duration>) -> Result<()> {
        loop {
            let scan = self.scanner.answer();
            let read = self.store.read(|tx| Dashboard::read(tx, &self.selection, self.screen.view(), scan));
            if let Some(dashboard) = self.leave_view_if_gone(read)? {
                self.screen.show(&dashboard, self.scanner.answer(), since_sample);
                return Ok(());
            }
        }
    }

    /// Goes back a view, and returns `None`, if its queue or message has been deleted.
    fn leave_view_if_gone<T>(&mut self, read: Result<T>) -> Result<Option<T>> {
        match read {
            Err(gone) if gone.kind == ErrorKind::NotFound && *self.screen.view() != View::Queues => {
                self.screen.status = gone.message();
                self.screen.back();
                Ok(None)
            }
            read => read.map(Some),
        }
    }
}

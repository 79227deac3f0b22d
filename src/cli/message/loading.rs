//! Adds the records of a file or a pipe.

use std::{
    collections::BTreeMap,
    io::Read,
    path::Path,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use anyhow::Context as _;

use super::adding::{self, AcceptedRow, Adding, Afterwards};
use crate::{
    cli::{paths, prelude::*},
    input,
    intake::{
        self, Intake, Spool,
        package::{self, Package, Shape},
    },
    model::MessageId,
    output::{Format, progress::Progress, terminal::Stream},
    store::{Store, Tx},
};

/// A record, with the line that it starts on.
type Numbered = (u64, Vec<u8>);

pub struct Load<'a> {
    pub path: &'a Path,
    pub input: input::Options,
    pub shape: Shape<'a>,
}

impl Load<'_> {
    pub fn run(&self, cx: &mut Context, then: &Afterwards) -> Result<()> {
        let store = cx.open()?;
        let options = self.shape.options;
        self.shape.check(&options.dedup)?;

        if options.dedup.key.is_some() {
            return Err(Error::usage("with --from, one --dedup key would make every row a duplicate of the first")
                .hint("name the field that tells rows apart with --dedup-by"));
        }
        let source = paths::open(store.address(), self.path)?;
        // A wrong queue is reported now, not after a slow producer has finished.
        if !self.shape.enveloped {
            intake::check(options)?;
            let scope = store.read(|tx| intake::scope(tx, options))?;
            store.write_if(false, scope, |tx| Intake::new(tx).route(options))?;
        }
        adding::print_ids(cx);
        let adding = Adding::begin(&store, then)?;
        if self.input.live { self.follow(cx, &adding, source) } else { self.whole(cx, &adding, source) }
    }

    fn write<T>(&self, adding: &Adding, add: impl Fn(&Tx) -> Result<T>) -> Result<T> {
        // Envelopes may name any queue.
        adding.write(if self.shape.enveloped { None } else { Some(self.shape.options) }, add)
    }

    fn in_file(&self, error: Error) -> Error {
        error.in_file(paths::name(self.path))
    }

    fn whole(&self, cx: &mut Context, adding: &Adding, source: impl Read) -> Result<()> {
        let stored = match paths::local_size(self.path) {
            // Unpacking a workbook takes a while, which must not be spent with the write lock.
            Some(size) if !self.shape.enveloped && self.input.format != input::Format::Xlsx => {
                self.store_directly(adding, size)
            }
            _ => self.store_spooled(adding, source),
        };
        let (package, mut notes) = stored.map_err(|error| match self.in_file(error) {
            refusal if refusal.is_refusal() => refusal.with_consequence("nothing was stored"),
            error => error,
        })?;
        let dry_run = adding.then.dry_run;
        if adding.then.print_package && cx.out.format == Format::Ids {
            cx.out.line(package.number().unwrap_or(MessageId::ZERO))?;
        } else {
            let mut listing = cx.out.listing(&[])?;
            package.iter().try_for_each(|accepted| listing.push(&AcceptedRow::new(&accepted, dry_run)))?;
            listing.finish()?;
        }
        if package.is_empty() {
            notes.push("it has no records".to_owned());
        }
        self.print_notes(&notes);
        adding.conclude(cx, || package.iter(), dry_run || Stream::Err.is_terminal())
    }

    /// A local file keeps nobody waiting, so it is read inside the transaction. Returns the reader's notes too.
    fn store_directly(&self, adding: &Adding, size: u64) -> Result<(Package, Vec<String>)> {
        self.write(adding, |tx| {
            // Opened here, since the transaction may run again.
            let source = paths::open(tx.address(), self.path)?;
            let storing = Progress::in_bytes("Storing", size);
            let read = |visit: input::Visit| input::read(storing.meter(source), &self.input, visit);
            package::store_payloads(tx, read, self.shape, || {})
        })
    }

    fn store_spooled(&self, adding: &Adding, source: impl Read) -> Result<(Package, Vec<String>)> {
        let mut spool = new_spool(adding.store);
        let reading = Progress::open_ended("Reading");
        let notes = input::read(source, &self.input, &mut |line, record| {
            reading.step();
            spool.push(line, record)
        })?;
        drop(reading);
        let package = self.write(adding, |tx| {
            let storing = Progress::counting("Storing", spool.len());
            package::store(tx, &spool, self.shape, || storing.step())
        })?;
        Ok((package, notes))
    }

    fn print_notes(&self, notes: &[String]) {
        for text in notes {
            note(format!("{}: {text}.", paths::name(self.path)));
        }
    }

    /// Commits whatever has arrived whenever the last commit is done. A refused record ends it, and
    /// everything before that record stays.
    fn follow(&self, cx: &mut Context, adding: &Adding, source: impl Read + Send + 'static) -> Result<()> {
        let (sender, receiver) = mpsc::sync_channel(0);
        let options = self.input.clone();
        let read = move || {
            input::read(source, &options, &mut |line, record| {
                sender.send((line, record.to_vec())).map_err(|_| Error::system("the package was abandoned"))
            })
        };
        let reader = std::thread::Builder::new().spawn(read).context("cannot start a thread")?;
        let mut shape = self.shape;
        let mut commit = |records: &[Numbered]| {
            let mut spool = new_spool(adding.store);
            records.iter().try_for_each(|(line, record)| spool.push(*line, record))?;
            let package = self.write(adding, |tx| package::store(tx, &spool, shape, || {}))?;
            let queues: BTreeMap<_, _> = package.iter().map(|accepted| (accepted.queue.id, accepted.queue)).collect();
            adding.start_workers(queues.values().map(|queue| &**queue));
            shape.rows_before += records.len() as i64;
            cx.out.follow(&package.iter().map(|accepted| AcceptedRow::new(&accepted, false)).collect::<Vec<_>>())
        };
        while let Some(records) = gather(&receiver) {
            let committed = match commit(&records) {
                // One at a time, so that those before the bad one are kept.
                Err(refusal) if refusal.is_refusal() => records.chunks(1).try_for_each(&mut commit),
                committed => committed,
            };
            committed.map_err(|error| self.in_file(error))?;
        }
        let read = reader.join().map_err(|_| Error::system("the reader stopped"))?;
        self.print_notes(&read.map_err(|error| self.in_file(error))?);
        Ok(())
    }
}

fn new_spool(store: &Store) -> Spool {
    Spool::new(store.address().scratch_dir())
}

/// Waits for a record, and takes with it those that follow without a pause.
fn gather(receiver: &Receiver<Numbered>) -> Option<Vec<Numbered>> {
    let first = receiver.recv().ok()?;
    let started = Instant::now();
    let mut bytes = first.1.len();
    let mut records = vec![first];
    while bytes < 1 << 20
        && started.elapsed() < Duration::from_millis(20)
        && let Ok(record) = receiver.recv_timeout(Duration::from_millis(1))
    {
        bytes += record.1.len();
        records.push(record);
    }
    Some(records)
}

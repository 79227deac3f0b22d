//! Adds the records of a file or a pipe.

use std::{
    io::Read,
    path::Path,
    sync::mpsc::{self, Receiver},
};

use super::adding::{self, Afterwards, ReceiptRow};
use crate::{
    cli::{paths, prelude::*},
    engine::{inbox, wait::Mark},
    input,
    intake::{
        self, Intake, Spool,
        package::{self, Receipts, Shape},
    },
    output::{progress::Progress, terminal::Stream},
    store::Store,
    sys::files,
};

/// With the reader's notes.
type Stored = (Receipts, Vec<String>, Option<Mark>);

pub struct Load<'a> {
    pub path: &'a Path,
    pub input: input::Options,
    pub shape: Shape<'a>,
}

impl Load<'_> {
    pub fn run(&self, cx: &mut Context, then: &Afterwards) -> Result<()> {
        let (store, options) = (cx.open()?, self.shape.options);
        if options.dedup.key.is_some() {
            return Err(Error::usage("with --from, one --dedup key would make every row a duplicate of the first")
                .hint("name the field that tells rows apart with --dedup-by"));
        }
        let source = paths::open(&store, self.path)?;
        // A wrong queue is reported now, not after a slow producer has finished.
        if !self.shape.enveloped {
            intake::check(options)?;
            store.write_if(false, |tx| Intake::new(tx).target(options).map(drop))?;
        }
        adding::print_ids(cx);
        if self.input.live { self.follow(cx, &store, source) } else { self.whole(cx, &store, source, then) }
    }

    fn in_file(&self, error: Error) -> Error {
        paths::in_file(self.path, error)
    }

    fn whole(&self, cx: &mut Context, store: &Store, source: impl Read + Send, then: &Afterwards) -> Result<()> {
        let stored = match paths::local_size(self.path).filter(|_| !self.shape.enveloped) {
            Some(size) => self.store_directly(store, source, size, then),
            None => self.store_spooled(store, source, then),
        };
        let (receipts, notes, mark) = stored.map_err(|error| match self.in_file(error) {
            error if error.is_refusal() => Error { message: format!("{}; nothing was stored", error.message), ..error },
            error => error,
        })?;
        let mut listing = cx.out.listing(&[])?;
        receipts.iter().try_for_each(|receipt| listing.push(&ReceiptRow::new(&receipt, then.dry_run)))?;
        listing.finish()?;
        self.tell(
            notes.iter().map(String::as_str).chain(receipts.iter().next().is_none().then_some("it has no records")),
        );
        then.conclude(cx, store, || receipts.iter(), then.dry_run || Stream::Err.is_terminal(), mark)
    }

    /// A local file keeps nobody waiting, so it is read under the write lock.
    fn store_directly(&self, store: &Store, source: impl Read + Send, size: u64, then: &Afterwards) -> Result<Stored> {
        let storing = Progress::in_bytes("Storing", size);
        let read = |visit: input::Visit| input::read(storing.meter(source), self.input, visit);
        let ((receipts, notes), mark) = then.write(store, |tx| package::store_payloads(tx, read, self.shape, || {}))?;
        Ok((receipts, notes, mark))
    }

    fn store_spooled(&self, store: &Store, source: impl Read, then: &Afterwards) -> Result<Stored> {
        let (mut spool, reading) = (Spool::new(files::parent(store.path())), Progress::open_ended("Reading"));
        let notes = input::read(source, self.input, &mut |line, record| {
            reading.step();
            spool.push(line, record)
        })?;
        drop(reading);
        let storing = Progress::counting("Storing", spool.len());
        let (receipts, mark) = then.write(store, |tx| package::store(tx, &spool, self.shape, || storing.step()))?;
        Ok((receipts, notes, mark))
    }

    fn tell<'a>(&self, notes: impl Iterator<Item = &'a str>) {
        notes.for_each(|text| note(format!("{}: {text}.", paths::name(self.path))));
    }

    /// Commits whatever has arrived whenever the last commit is done. A refused record ends it, and
    /// everything before that record stays.
    fn follow(&self, cx: &mut Context, store: &Store, source: impl Read + Send + 'static) -> Result<()> {
        let (records, options) = (mpsc::sync_channel(0), self.input);
        let (sender, receiver) = records;
        let reader = std::thread::Builder::new().spawn(move || {
            input::read(source, options, &mut |line, record| {
                sender.send((line, record.to_vec())).map_err(|_| Error::system("the package was abandoned"))
            })
        });
        let (reader, mut shape) = (reader.map_err(anyhow::Error::from)?, self.shape);
        while let Some(records) = gather(&receiver) {
            let mut commit = |records: &[(u64, Vec<u8>)]| {
                let mut spool = Spool::new(files::parent(store.path()));
                records.iter().try_for_each(|(line, record)| spool.push(*line, record))?;
                let receipts: Receipts =
                    inbox::write_after_import(store, |tx| package::store(tx, &spool, shape, || {}))?;
                shape.rows_before += records.len() as i64;
                cx.out.follow(&receipts.iter().map(|receipt| ReceiptRow::new(&receipt, false)).collect::<Vec<_>>())
            };
            match commit(&records) {
                Err(refusal) if refusal.is_refusal() => records.chunks(1).try_for_each(commit),
                committed => committed,
            }
            .map_err(|error| self.in_file(error))?;
        }
        let notes =
            reader.join().map_err(|_| Error::system("the reader stopped"))?.map_err(|error| self.in_file(error))?;
        self.tell(notes.iter().map(String::as_str));
        Ok(())
    }
}

/// Waits for a record, and takes those that follow on its heels.
fn gather(receiver: &Receiver<(u64, Vec<u8>)>) -> Option<Vec<(u64, Vec<u8>)>> {
    let (mut records, started) = (vec![receiver.recv().ok()?], std::time::Instant::now());
    let mut bytes = records[0].1.len();
    while bytes < 1 << 20
        && started.elapsed().as_millis() < 20
        && let Ok(record) = receiver.recv_timeout(std::time::Duration::from_millis(1))
    {
        bytes += record.1.len();
        records.push(record);
    }
    Some(records)
}

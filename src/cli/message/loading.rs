//! Adds the records of a file or a pipe.

use std::{
    io::Read,
    path::Path,
    sync::mpsc::{self, Receiver},
};

use super::adding::{self, Afterwards, ReceiptRow};
use crate::{
    cli::{paths, prelude::*},
    engine::inbox,
    input,
    intake::{
        self, Intake, Spool,
        package::{self, Receipts, Shape},
    },
    output::{progress::Progress, terminal::Stream},
    store::{Store, Tx},
    sys::files,
};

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

    fn whole(&self, cx: &mut Context, store: &Store, source: impl Read, then: &Afterwards) -> Result<()> {
        let (mut spool, reading) = (Spool::new(files::parent(store.path())), Progress::open_ended("Reading"));
        let notes = input::read(source, self.input, &mut |line, record| {
            reading.step();
            spool.push(line, record)
        });
        drop(reading);
        let nothing_stored = |error| {
            let error = self.in_file(error);
            if error.is_refusal() {
                Error { message: format!("{}; nothing was stored", error.message), ..error }
            } else {
                error
            }
        };
        let notes = notes.map_err(nothing_stored)?;
        let mark = then.mark(store)?;
        let storing = Progress::counting("Storing", spool.len());
        let add = |tx: &Tx| package::store(tx, &spool, self.shape, || storing.step());
        let receipts = if then.dry_run { store.write_if(false, add) } else { inbox::write_after_import(store, add) };
        drop(storing);
        let receipts = receipts.map_err(nothing_stored)?;
        let mut listing = cx.out.listing(&[])?;
        receipts.iter().try_for_each(|receipt| listing.push(&ReceiptRow::new(&receipt, then.dry_run)))?;
        listing.finish()?;
        self.tell(notes.iter().map(String::as_str).chain((spool.len() == 0).then_some("it has no records")));
        then.conclude(cx, store, || receipts.iter(), then.dry_run || Stream::Err.is_terminal(), mark)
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

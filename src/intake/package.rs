//! Stores the records of one file as one package.

use std::{collections::BTreeSet, ops::Range, sync::mpsc, thread};

use anyhow::Context;

use super::{Intake, Keys, Receipt, Spool, envelope, keys_of};
use crate::{
    model::{Error, Options, Result},
    store::Tx,
};

/// Records on their way from one thread to another. Their bytes share one allocation, since
/// freeing another thread's is slow.
#[derive(Default)]
struct Parcel {
    bytes: Vec<u8>,
    /// The line, place in `bytes` and keys of each.
    records: Vec<(u64, Range<usize>, Result<Keys>)>,
}

impl Parcel {
    fn is_full(&self) -> bool {
        self.records.len() >= 1024 || self.bytes.len() >= 1 << 17
    }
}

/// How a package's records become messages.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub options: &'a Options,
    /// Each record is an envelope, which adds to the options and holds the payload.
    pub enveloped: bool,
    /// The number of rows that came before, when one input makes several packages.
    pub rows_before: i64,
}

/// The receipts of a package. Nearly all have ids that follow on, so they are kept as runs.
#[derive(Default)]
pub struct Receipts {
    /// The first row and receipt of each run, and its length.
    runs: Vec<(usize, Receipt, usize)>,
}

impl Receipts {
    fn push(&mut self, row: usize, receipt: Receipt) {
        match self.runs.last_mut() {
            Some((first_row, first, length))
                if *first_row + *length == row && first.after(*length).is_like(&receipt) =>
            {
                *length += 1;
            }
            _ => self.runs.push((row, receipt, 1)),
        }
    }

    /// In the order of the input.
    pub fn iter(&self) -> impl Iterator<Item = Receipt> {
        self.runs.iter().flat_map(|(_, first, length)| (0..*length).map(|offset| first.after(offset)))
    }
}

impl Receipt {
    fn after(&self, offset: usize) -> Self {
        Self { id: self.id + offset as i64, ..self.clone() }
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.id, self.queue.id, self.duplicate) == (other.id, other.queue.id, other.duplicate)
    }
}

impl Shape<'_> {
    fn row(&self, index: usize) -> Option<i64> {
        Some(self.rows_before + index as i64 + 1)
    }
}

/// A refusal names its line. `progress` is called once for each record stored.
pub fn store(tx: &Tx, spool: &Spool, shape: Shape, progress: impl FnMut()) -> Result<Receipts> {
    if shape.enveloped {
        return store_envelopes(tx, spool, shape, progress);
    }
    store_payloads(tx, |visit| spool.each(visit), shape, progress).map(|(receipts, ())| receipts)
}

/// Stores records that are not envelopes. Another thread runs `read`, which gives each with its
/// line, and finds their keys, while this one writes.
pub fn store_payloads<T: Send>(
    tx: &Tx,
    read: impl FnOnce(&mut dyn FnMut(u64, &[u8]) -> Result<()>) -> Result<T> + Send,
    shape: Shape,
    mut progress: impl FnMut(),
) -> Result<(Receipts, T)> {
    let (mut intake, mut receipts) = (Intake::package(tx), Receipts::default());
    let target = &intake.target(shape.options)?;
    let (sender, parcels) = mpsc::sync_channel(1);
    let prepare = move || {
        let mut parcel = Parcel::default();
        let send = |parcel| sender.send(parcel).map_err(|_| Error::system("the package was abandoned"));
        let outcome = read(&mut |line, record| {
            let place = parcel.bytes.len()..parcel.bytes.len() + record.len();
            parcel.bytes.extend_from_slice(record);
            parcel.records.push((line, place, keys_of(&target.queue, shape.options, record)));
            if parcel.is_full() { send(std::mem::take(&mut parcel)) } else { Ok(()) }
        });
        // Even after an error, so that the first bad line is the one reported.
        send(parcel).and(outcome)
    };
    let outcome = thread::scope(|scope| {
        let reader = thread::Builder::new().spawn_scoped(scope, prepare).context("cannot start a thread")?;
        let mut rows = 0..;
        for Parcel { bytes, records } in parcels {
            for ((line, place, keys), index) in records.into_iter().zip(&mut rows) {
                let receipt =
                    intake.add_with_keys(target, shape.options, bytes[place].to_vec(), keys, shape.row(index));
                receipts.push(index, receipt.map_err(|error| error.on_line(line))?);
                progress();
            }
        }
        reader.join().map_err(|_| Error::system("the reader stopped"))?
    })?;
    intake.finish().map(|()| (receipts, outcome))
}

/// An ordered group's types are stored by sequence, with a pass over the records for each.
fn store_envelopes(tx: &Tx, spool: &Spool, shape: Shape, mut progress: impl FnMut()) -> Result<Receipts> {
    let (mut intake, mut receipts) = (Intake::package(tx), Receipts::default());
    let (mut sequences, mut passes) = (Vec::<u16>::new(), BTreeSet::from([0]));
    while let Some(pass) = passes.pop_first() {
        let mut rows = 0..;
        spool.each(|line, record| {
            let index = rows.next().unwrap_or_default();
            let mut add = || {
                if sequences.get(index).is_some_and(|sequence| *sequence != pass) {
                    return Ok(None);
                }
                let (options, payload) = envelope::open(record, shape.options)?;
                let target = intake.target(&options)?;
                if index == sequences.len() {
                    sequences.push(u16::try_from(target.sequence).unwrap_or(u16::MAX));
                    passes.extend(sequences.last().filter(|sequence| **sequence > pass));
                }
                (sequences[index] == pass)
                    .then(|| intake.add_to(&target, &options, payload, shape.row(index)))
                    .transpose()
            };
            if let Some(receipt) = add().map_err(|error| error.on_line(line))? {
                receipts.push(index, receipt);
                progress();
            }
            Ok(())
        })?;
    }
    receipts.runs.sort_by_key(|(row, ..)| *row);
    intake.finish().map(|()| receipts)
}

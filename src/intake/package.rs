//! Stores the records of one file as one package.

use std::{collections::BTreeSet, ops::Range, sync::mpsc, thread};

use anyhow::Context;

use super::{Accepted, Intake, Keys, Spool, envelope, keys_of};
use crate::{
    model::{Dedup, Error, MessageId, Options, Result},
    store::Tx,
};

/// Records on their way from one thread to another. Their bytes share one allocation, since
/// freeing another thread's is slow.
#[derive(Default)]
struct Chunk {
    bytes: Vec<u8>,
    /// The line, place in `bytes` and keys of each.
    records: Vec<(u64, Range<usize>, Result<Keys>)>,
}

impl Chunk {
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
    /// Others will wait for the package, so every record must become a member of it.
    pub must_be_whole: bool,
}

impl<'a> Shape<'a> {
    pub fn of(options: &'a Options) -> Self {
        Self { options, enveloped: false, rows_before: 0, must_be_whole: false }
    }

    /// Refuses options with which a record could be left out of a package that must be whole.
    pub fn check(&self, dedup: &Dedup) -> Result<()> {
        if self.must_be_whole && dedup.has_key() {
            return Err(Error::usage(
                "--print-package and dedup do not mix, since a duplicate is no member of the package",
            )
            .hint("leave one of them out, or wait for the ids with --after"));
        }
        Ok(())
    }
    fn row(&self, index: usize) -> Option<i64> {
        Some(self.rows_before + index as i64 + 1)
    }
}

/// What became of each record of a package. Where ids follow on, as they mostly do, a run takes the room of one.
#[derive(Default)]
pub struct Package {
    runs: Vec<Run>,
}

struct Run {
    /// The place of its first record in the input.
    index: usize,
    first: Accepted,
    length: usize,
}

impl Run {
    fn id_at(&self, offset: usize) -> MessageId {
        MessageId(self.first.id.0 + offset as i64)
    }
}

impl Package {
    fn push(&mut self, index: usize, accepted: Accepted) {
        if let Some(run) = self.runs.last_mut()
            && index == run.index + run.length
            && accepted.id == run.id_at(run.length)
            && accepted.queue.id == run.first.queue.id
            && accepted.duplicate == run.first.duplicate
        {
            run.length += 1;
        } else {
            self.runs.push(Run { index, first: accepted, length: 1 });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// `None` if nothing was added.
    pub fn number(&self) -> Option<MessageId> {
        self.runs.iter().find_map(|run| run.first.package)
    }

    /// In the order of the input.
    pub fn iter(&self) -> impl Iterator<Item = Accepted> {
        self.runs
            .iter()
            .flat_map(|run| (0..run.length).map(|offset| Accepted { id: run.id_at(offset), ..run.first.clone() }))
    }
}

/// A refusal names its line. `progress` is called once for each record stored.
pub fn store(tx: &Tx, spool: &Spool, shape: Shape, progress: impl FnMut()) -> Result<Package> {
    if shape.enveloped {
        return store_envelopes(tx, spool, shape, progress);
    }
    let (package, ()) = store_payloads(tx, |visit| spool.each(visit), shape, progress)?;
    Ok(package)
}

/// Stores records that are not envelopes. Another thread runs `read`, which gives each with its
/// line, and finds their keys, while this one writes.
pub fn store_payloads<T: Send>(
    tx: &Tx,
    read: impl FnOnce(&mut dyn FnMut(u64, &[u8]) -> Result<()>) -> Result<T> + Send,
    shape: Shape,
    mut progress: impl FnMut(),
) -> Result<(Package, T)> {
    let mut intake = Intake::package(tx);
    let destination = &intake.route(shape.options)?;
    shape.check(&destination.dedup)?;
    let (sender, chunks) = mpsc::sync_channel(1);
    let prepare = move || {
        let mut chunk = Chunk::default();
        let send = |chunk| sender.send(chunk).map_err(|_| Error::system("the package was abandoned"));
        let outcome = read(&mut |line, record| {
            let place = chunk.bytes.len()..chunk.bytes.len() + record.len();
            chunk.bytes.extend_from_slice(record);
            chunk.records.push((line, place, keys_of(destination, shape.options, record)));
            if chunk.is_full() { send(std::mem::take(&mut chunk)) } else { Ok(()) }
        });
        // The records before an error are sent too, so that the first bad line is the one reported.
        send(chunk)?;
        outcome
    };
    thread::scope(|scope| {
        let reader = thread::Builder::new().spawn_scoped(scope, prepare).context("cannot start a thread")?;
        let mut package = Package::default();
        let mut index = 0;
        for Chunk { bytes, records } in chunks {
            for (line, place, keys) in records {
                let added =
                    intake.add_with_keys(destination, shape.options, bytes[place].to_vec(), keys, shape.row(index));
                package.push(index, added.map_err(|error| error.on_line(line))?);
                index += 1;
                progress();
            }
        }
        let outcome = reader.join().map_err(|_| Error::system("the reader stopped"))??;
        Ok((package, outcome))
    })
}

/// An ordered group stores its types in the sequence in which it lists them. So the first pass over the records
/// stores those of sequence 0 and notes the others, and each further sequence gets a pass of its own.
fn store_envelopes(tx: &Tx, spool: &Spool, shape: Shape, mut progress: impl FnMut()) -> Result<Package> {
    let mut intake = Intake::package(tx);
    let mut package = Package::default();
    // The sequence of each record, known from the first pass on.
    let mut sequences = Vec::<u16>::new();
    let mut passes = BTreeSet::from([0]);
    while let Some(pass) = passes.pop_first() {
        let mut indexes = 0..;
        let mut add = |index: usize, record: &[u8]| {
            if sequences.get(index).is_some_and(|sequence| *sequence != pass) {
                return Ok(());
            }
            let (options, payload) = envelope::open(record, shape.options)?;
            let destination = intake.route(&options)?;
            shape.check(&destination.dedup)?;
            if index == sequences.len() {
                sequences.push(u16::try_from(destination.sequence).unwrap_or(u16::MAX));
            }
            if sequences[index] == pass {
                package.push(index, intake.add_to(&destination, &options, payload, shape.row(index))?);
                progress();
            } else {
                passes.insert(sequences[index]);
            }
            Ok::<_, Error>(())
        };
        spool.each(|line, record| {
            add(indexes.next().unwrap_or_default(), record).map_err(|error| error.on_line(line))
        })?;
    }
    package.runs.sort_by_key(|run| run.index);
    Ok(package)
}

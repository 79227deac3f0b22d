//! Stores the records of one file as one package.

use std::collections::BTreeSet;

use super::{Intake, Receipt, Spool, envelope};
use crate::{
    model::{Options, Result},
    store::Tx,
};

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

/// A refusal names its line. `progress` is called once for each record stored.
pub fn store(tx: &Tx, spool: &Spool, shape: Shape, mut progress: impl FnMut()) -> Result<Receipts> {
    let (mut intake, mut receipts) = (Intake::package(tx), Receipts::default());
    let shared = (!shape.enveloped).then(|| intake.target(shape.options)).transpose()?;
    // An ordered group's types are stored by sequence, with a pass over the records for each.
    let (mut sequences, mut passes) = (Vec::<u16>::new(), BTreeSet::from([0]));
    while let Some(pass) = passes.pop_first() {
        let mut rows = 0..;
        spool.each(|line, record| {
            let index = rows.next().unwrap_or_default();
            let row = Some(shape.rows_before + index as i64 + 1);
            let add = || {
                if let Some(target) = &shared {
                    return intake.add_to(target, shape.options, record, row).map(Some);
                }
                if sequences.get(index).is_some_and(|sequence| *sequence != pass) {
                    return Ok(None);
                }
                let (options, payload) = envelope::open(&record, shape.options)?;
                let target = intake.target(&options)?;
                if index == sequences.len() {
                    sequences.push(u16::try_from(target.sequence).unwrap_or(u16::MAX));
                    passes.extend(sequences.last().filter(|sequence| **sequence > pass));
                }
                (sequences[index] == pass).then(|| intake.add_to(&target, &options, payload, row)).transpose()
            };
            if let Some(receipt) = add().map_err(|error| error.refused_at(format_args!("line {line}")))? {
                receipts.push(index, receipt);
                progress();
            }
            Ok(())
        })?;
    }
    receipts.runs.sort_by_key(|(row, ..)| *row);
    intake.finish().map(|()| receipts)
}

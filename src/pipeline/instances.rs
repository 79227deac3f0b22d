//! Reads the instances of an object that pass its filter.

use std::collections::VecDeque;

use super::{
    expression::{Evaluator, Expression},
    graph,
    sandbox::Sandbox,
    source::{Reader, SourceDb},
    values::{Key, Snapshot},
};
use crate::model::{Error, Layout, Object, Result};

/// Bounds the instances that are read ahead for one evaluation of the filter.
const AHEAD_BYTES: usize = 4 << 20;

pub fn evaluator<'a>(db: &'a dyn SourceDb, layout: &'a Layout) -> Box<dyn Evaluator + 'a> {
    db.evaluator(layout).unwrap_or_else(|| Box::<Sandbox>::default())
}

/// The published columns that an object's tables no longer have, each with the object's name.
pub fn lost_columns(db: &dyn SourceDb, object: &Object) -> Result<Vec<(String, String)>> {
    let lost = graph::lost_columns(&object.layout, db.reader(&object.layout)?.headings());
    Ok(lost.into_iter().map(|column| (object.name.clone(), column)).collect())
}

pub struct Instances<'a> {
    reader: Box<dyn Reader + 'a>,
    filter: Option<Expression<'a>>,
    evaluator: Box<dyn Evaluator + 'a>,
    unread: VecDeque<Key>,
    ahead: VecDeque<(Key, Result<Option<Snapshot>>)>,
}

impl<'a> Instances<'a> {
    /// `keys` are those that [`Self::get`] is then asked for, in order.
    pub fn new(db: &'a dyn SourceDb, object: &'a Object, keys: &[&Key]) -> Result<Self> {
        object.check_is_sound()?;
        let mut reader = db.reader(&object.layout)?;
        reader.prepare(keys)?;
        let filter = Expression::filter_of(object);
        let unread = keys.iter().filter(|_| filter.is_some()).map(|key| (*key).clone()).collect();
        Ok(Self { reader, filter, evaluator: evaluator(db, &object.layout), unread, ahead: VecDeque::new() })
    }

    /// An instance, unless it is gone or the filter keeps it out.
    pub fn get(&mut self, key: &Key) -> Result<Option<Snapshot>> {
        if self.filter.is_none() {
            return self.reader.read(key);
        }
        loop {
            match self.ahead.pop_front() {
                Some((read, instance)) if read == *key => return instance,
                Some(_) => {}
                None => self.read_ahead(key),
            }
        }
    }

    fn read_ahead(&mut self, wanted: &Key) {
        if self.unread.is_empty() {
            self.unread.push_back(wanted.clone());
        }
        let mut bytes = 0;
        while self.ahead.len() < self.evaluator.batch_size()
            && bytes < AHEAD_BYTES
            && let Some(key) = self.unread.pop_front()
        {
            let instance = self.reader.read(&key);
            if let Ok(Some(snapshot)) = &instance {
                bytes += snapshot.rows.iter().flatten().map(|row| graph::size_of(row)).sum::<usize>();
            }
            self.ahead.push_back((key, instance));
        }
        let present: Vec<_> = self.ahead.iter().filter_map(|(_, instance)| instance.as_ref().ok()?.as_ref()).collect();
        let mut verdicts = self.evaluator.evaluate(self.filter.as_slice(), &present).map(Vec::into_iter);
        for (_, instance) in self.ahead.iter_mut().filter(|(_, instance)| matches!(instance, Ok(Some(_)))) {
            match verdicts.as_mut().map(Iterator::next) {
                Ok(Some(Ok(Some(_)))) => {}
                Ok(Some(Ok(None)) | None) => *instance = Ok(None),
                Ok(Some(Err(refusal))) => *instance = Err(refusal),
                Err(trouble) => *instance = Err(Error::new(trouble.kind, trouble.to_string())),
            }
        }
    }
}

//! Evaluates one profile's expressions for the changes in a batch, as many at a time as its source takes.

use std::collections::HashMap;

use crate::{
    model::{Error, Profile, Result},
    pipeline::{
        expression::{Evaluated, Evaluator, Expression},
        payloads::InstanceChange,
        values::Snapshot,
    },
};

pub struct Calculator<'a> {
    profile: &'a Profile,
    evaluator: Box<dyn Evaluator + 'a>,
    /// By the change's position in the batch.
    ahead: HashMap<usize, Evaluated>,
}

impl<'a> Calculator<'a> {
    pub fn new(profile: &'a Profile, evaluator: Box<dyn Evaluator + 'a>) -> Self {
        Self { profile, evaluator, ahead: HashMap::new() }
    }

    /// The values for `instance`, which the change at `position` has. The error is the source's trouble.
    pub fn get(
        &mut self,
        batch: &[Option<&InstanceChange>],
        position: usize,
        instance: &Snapshot,
    ) -> Result<Evaluated> {
        if !self.ahead.contains_key(&position) {
            let expressions = Expression::all_of(self.profile, &instance.headings);
            if expressions.is_empty() {
                return Ok(Ok(Some(Vec::new())));
            }
            let alike = batch.iter().enumerate().skip(position).filter_map(|(position, change)| {
                let data = change.filter(|change| change.object == self.profile.object)?.data.as_ref()?;
                (data.headings == instance.headings).then_some((position, data))
            });
            let (positions, instances): (Vec<_>, Vec<_>) = alike.take(self.evaluator.batch_size()).unzip();
            self.ahead.extend(positions.into_iter().zip(self.evaluator.evaluate(&expressions, &instances)?));
        }
        self.ahead.remove(&position).ok_or_else(|| Error::system("an expression gave no result"))
    }
}

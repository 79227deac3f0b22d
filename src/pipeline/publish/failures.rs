//! Keeps a profile that fails on an instance from holding that instance for the other profiles.
//!
//! The change is queued again for that profile alone, in a lane of its own, and fails there. While that lane exists,
//! the profile's later changes to the instance go through it too, which keeps them in order. Each of those retries
//! the failed one, which is dropped if it fails again on data that is no longer current.

use crate::{
    engine::services::{self, Dispatch},
    model::{Effects, Instance, Object, Options, Profile, Result, ServiceKind, text},
    pipeline::{
        extract,
        payloads::{ExtractRequest, InstanceChange},
        values::Snapshot,
    },
    store::Tx,
};

/// No instance's lane starts like this, since an object's name has no space.
const PREFIX: &str = "profile ";

pub struct ProfileLanes {
    dispatch: Dispatch,
    /// Usually there is none, and then no change needs to look for its own.
    any_exists: bool,
}

fn lane(profile: &Profile, change: &InstanceChange) -> String {
    text::bounded_key(&format!("{PREFIX}{} {}", profile.id(), change.key.lane(&change.object)))
}

impl ProfileLanes {
    pub fn new(tx: &Tx) -> Result<Self> {
        let dispatch = Dispatch::new(tx, ServiceKind::Publisher)?;
        Ok(Self { any_exists: dispatch.has_lane_starting_with(tx, PREFIX)?, dispatch })
    }

    /// Whether the profile has earlier changes to this instance that must go first.
    pub fn is_behind(&self, tx: &Tx, profile: &Profile, change: &InstanceChange) -> Result<bool> {
        Ok(self.any_exists && self.dispatch.head_of(tx, &lane(profile, change))?.is_some())
    }

    /// Queues the change for this profile alone.
    pub fn add(&self, tx: &Tx, profile: &Profile, change: &InstanceChange, effects: &mut Effects) -> Result<()> {
        let lane = lane(profile, change);
        let queue = self.dispatch.queue_for(tx, &services::for_object(tx, &change.object)?, &lane)?;
        let own = InstanceChange { profile: Some(profile.id()), ..change.clone() };
        let payload = serde_json::to_vec(&own).map_err(anyhow::Error::from)?;
        effects.retries.extend(self.dispatch.head_of(tx, &lane)?);
        effects.messages.push((Options { queue: Some(queue), key: Some(lane), ..Options::default() }, payload));
        Ok(())
    }
}

/// Whether the instance has changed again, so that a later message has its current data.
pub fn is_superseded(tx: &Tx, change: &InstanceChange) -> Result<bool> {
    let latest = tx.instance(&Instance::of_object(&change.object), &change.key.text())?;
    Ok(latest.version > change.version && latest.hash != change.data.as_ref().map(Snapshot::hash))
}

/// Asks again for the backfill that a dropped change was part of, since the later change may publish nothing.
pub fn repeat_backfill(tx: &Tx, object: &Object, change: &InstanceChange, effects: &mut Effects) -> Result<()> {
    let request = ExtractRequest {
        backfill: change.backfill.clone(),
        deletes: change.deletes,
        ..ExtractRequest::new(&object.name, change.key.clone())
    };
    let service = services::for_event(tx, &object.source, &object.layout.root)?;
    effects.messages.push(extract::message(tx, &Dispatch::new(tx, ServiceKind::Event)?, &service, &request)?);
    Ok(())
}

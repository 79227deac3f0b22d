//! Tells people what happened to queues.

use crate::{
    model::{Incident, IncidentKind, Result},
    store::Tx,
};

/// Records an incident in the transaction of its cause.
pub fn raise(tx: &Tx, incident: &Incident, _audience: &[IncidentKind]) -> Result<()> {
    tx.add_to_trail(incident)
}

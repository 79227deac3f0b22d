//! What is left of cancelling the dependents of withdrawn messages, when that is too much for one transaction.

use serde::{Deserialize, Serialize};

use super::{Document, Edge, Identity, MessageId, Prerequisite};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cascade {
    /// The first message that was withdrawn.
    pub origin: MessageId,
    /// Ends the error of each dependent.
    pub because: String,
    /// The last is followed first.
    pub branches: Vec<Branch>,
}

/// Withdrawn messages whose edges have yet to be followed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Branch {
    pub withdrawn: Vec<Identity>,
    /// The last edge that has been followed.
    pub after: Option<Edge>,
}

impl Cascade {
    /// Whether a dependent of this prerequisite may still have to be cancelled.
    pub fn has_yet_to_follow(&self, prerequisite: Prerequisite) -> bool {
        let mut withdrawn = self.branches.iter().flat_map(|branch| &branch.withdrawn);
        withdrawn.any(|one| one.prerequisites().any(|own| own == prerequisite))
    }
}

impl Document for Cascade {
    const KIND: &str = "cascade";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.origin.to_string()
    }
}

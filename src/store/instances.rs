//! What the change pipeline last saw or published of each instance.

use super::Tx;
use crate::model::{Instance, Result};

impl Tx<'_> {
    pub fn save_instance(&self, instance: &Instance) -> Result<()> {
        let Instance { owner, key, version, hash } = instance;
        self.run("REPLACE INTO instances VALUES (?, ?, ?, ?)", (owner, key, version, hash)).map(drop)
    }
}

//! The variables and the umask that a command takes from its `submit`.

use serde::{Deserialize, Serialize};

use super::{Checksum, Document, EnvironmentId, MessageId, OsText};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Environment {
    pub id: EnvironmentId,
    pub umask: u32,
    pub variables: Vec<(OsText, OsText)>,
    pub checksum: Option<Checksum>,
}

/// It is kept apart from its messages, so that nothing which shows or exports a message can show it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredEnvironment {
    pub environment: Environment,
    /// It was given to a file that only its submitter could read.
    pub is_private: bool,
    /// The package whose members share it, for as long as that has any.
    pub package: Option<MessageId>,
    /// How many other messages have it.
    pub messages: u64,
}

impl Document for StoredEnvironment {
    const KIND: &str = "environment";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.environment.id.to_string()
    }
}

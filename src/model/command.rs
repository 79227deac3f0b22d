//! A command as `submit` and schedules store it.

use std::{
    ffi::{OsStr, OsString},
    os::unix::ffi::OsStrExt,
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Environment, EnvironmentId, is_default, text};

/// Bytes from the operating system: an argument, a path or an environment value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum OsText {
    Text(String),
    Bytes(Vec<u8>),
}

impl OsText {
    fn here() -> Self {
        ".".into()
    }

    pub fn as_os_str(&self) -> &OsStr {
        match self {
            Self::Text(text) => OsStr::new(text),
            Self::Bytes(bytes) => OsStr::from_bytes(bytes),
        }
    }

    pub fn lossy(&self) -> String {
        self.as_os_str().to_string_lossy().into_owned()
    }
}

impl<T: Into<OsString>> From<T> for OsText {
    fn from(text: T) -> Self {
        text.into().into_string().map_or_else(|raw| Self::Bytes(raw.as_bytes().to_vec()), Self::Text)
    }
}

/// What `submit` stores. Only a message that has one is ever executed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// Empty when the payload is a line of shell, from `submit --from`.
    pub args: Vec<OsText>,
    #[serde(default = "OsText::here")]
    pub dir: OsText,
    #[serde(default)]
    pub env: Vec<(String, OsText)>,
    /// What it reads. Without this, its stdin is /dev/null.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stdin: Option<OsText>,
    /// Where `each`'s `{%}` stands, in order: the number of an argument and a position in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thread_marks: Vec<(usize, usize)>,
    /// The stored environment that takes the place of the worker's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub environment_id: Option<EnvironmentId>,
    /// That environment, on its way into the store or to a handler.
    #[serde(skip)]
    pub environment: Option<Arc<Environment>>,
}

impl Command {
    pub const THREAD_MARK: &str = "{%}";

    pub fn new(args: Vec<OsText>, dir: OsText) -> Self {
        Self {
            args,
            dir,
            env: Vec::new(),
            stdin: None,
            thread_marks: Vec::new(),
            environment_id: None,
            environment: None,
        }
    }

    /// The `PATH` that it was given.
    pub fn path(&self) -> Option<&OsStr> {
        self.env.iter().rfind(|(name, _)| name == "PATH").map(|(_, path)| path.as_os_str())
    }

    /// As it runs on the thread with this number.
    pub fn on_thread(&self, thread: u32) -> std::borrow::Cow<'_, Self> {
        let mut command = std::borrow::Cow::Borrowed(self);
        for &(index, start) in self.thread_marks.iter().rev() {
            if let Some(arg) = command.to_mut().args.get_mut(index)
                && let Some((before, rest)) = arg.as_os_str().as_bytes().split_at_checked(start)
                && let Some(after) = rest.strip_prefix(Self::THREAD_MARK.as_bytes())
            {
                *arg = OsStr::from_bytes(&[before, thread.to_string().as_bytes(), after].concat()).into();
            }
        }
        command
    }

    /// The arguments as one would type them, which serves as the message's payload.
    pub fn line(&self) -> String {
        self.args.iter().map(|arg| text::quote(&arg.lossy()).into_owned()).collect::<Vec<_>>().join(" ")
    }
}

//! The names of live logs and their pins in the side directory.

use std::fmt;

use crate::{model::MessageId, sys::SideDir};

#[derive(Clone, Copy)]
pub enum Name {
    /// The log of an attempt that is running.
    Running(MessageId, u32),
    /// The log of an attempt that has ended, and that someone has yet to open.
    Ended(MessageId, u32),
    /// With a random number, since several readers may pin one message.
    Pin(MessageId, u32),
}

impl Name {
    pub fn all_in(side: &SideDir) -> impl Iterator<Item = Self> {
        side.path()
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|file| Self::parse(file.file_name().to_str()?))
    }

    fn parse(name: &str) -> Option<Self> {
        let mut parts = name.split('.');
        let (id, number) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        match parts.next()? {
            "log" => Some(Self::Running(id, number)),
            "ended" => Some(Self::Ended(id, number)),
            "pin" => Some(Self::Pin(id, number)),
            _ => None,
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Running(id, run) => write!(f, "{id}.{run}.log"),
            Self::Ended(id, run) => write!(f, "{id}.{run}.ended"),
            Self::Pin(id, number) => write!(f, "{id}.{number}.pin"),
        }
    }
}

//! One message after others: what a dependent asked to wait for, and what is left of that.
//!
//! A message can name only prerequisites that exist already, so they form no cycle.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Error, MessageId, Result, is_default, text};

/// The most ids that one message can name. More would not fit in `QLANE_AFTER`.
pub const MAX_AFTER: usize = 10_000;

/// What a message waits for, as its producer said it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct After {
    /// In the order given, each once.
    #[serde(skip_serializing_if = "is_default")]
    pub ids: Vec<MessageId>,
    /// Package 0 is an empty file's, and is always done.
    #[serde(skip_serializing_if = "is_default")]
    pub package: Option<MessageId>,
    /// It also starts once its prerequisites have failed or were cancelled.
    #[serde(skip_serializing_if = "is_default")]
    pub always: bool,
}

impl After {
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty() && self.package.is_none()
    }

    pub fn real_package(&self) -> Option<MessageId> {
        self.package.filter(|number| *number != MessageId::ZERO)
    }

    pub fn prerequisites(&self) -> impl Iterator<Item = Prerequisite> {
        self.ids.iter().copied().map(Prerequisite::Message).chain(self.real_package().map(Prerequisite::Package))
    }

    pub fn add_ids(&mut self, more: impl IntoIterator<Item = MessageId>) {
        let mut seen: foldhash::HashSet<_> = self.ids.iter().copied().collect();
        self.ids.extend(more.into_iter().filter(|id| seen.insert(*id)));
    }

    pub fn check(&self) -> Result<()> {
        if self.ids.len() > MAX_AFTER {
            return Err(Error::usage(format!("--after has {} ids, and takes at most {MAX_AFTER}", self.ids.len()))
                .hint("add them from one file with --print-package, and use --after-package"));
        }
        if self.always && self.is_empty() {
            return Err(Error::usage("--always needs something to wait for").hint("add --after or --after-package"));
        }
        Ok(())
    }
}

/// Ids with commas or white space between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdList(pub Vec<MessageId>);

impl FromStr for IdList {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut ids = Vec::new();
        for item in list.split(',') {
            // As in `--after $a,$b`, where the command that was to set `b` failed.
            if item.trim().is_empty() {
                return Err("an id is missing; did the command that was to print it fail?".to_owned());
            }
            for word in item.split_whitespace() {
                ids.push(word.parse().map_err(|_| format!("'{}' is not a message's id", text::shorten(word, 40)))?);
            }
        }
        Ok(Self(ids))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prerequisite {
    Message(MessageId),
    /// Every message of a package. One edge stands for them all.
    Package(MessageId),
}

impl std::fmt::Display for Prerequisite {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Message(id) => write!(f, "message {id}"),
            Self::Package(number) => write!(f, "package {number}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Edge {
    pub prerequisite: Prerequisite,
    pub dependent: MessageId,
}

/// What is left of a message's [`After`]. A message finishes only once, so each prerequisite is counted off once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Waits {
    /// How many of the messages that it names are unfinished.
    #[serde(skip_serializing_if = "is_default")]
    pub messages: u32,
    /// Whether its package has an unfinished member.
    #[serde(skip_serializing_if = "is_default")]
    pub package: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub always: bool,
    /// It begins a run, which waits for an earlier one because of `--overlap queue`.
    #[serde(skip_serializing_if = "is_default")]
    pub earlier_run: bool,
}

impl Waits {
    pub fn any(&self) -> bool {
        self.messages > 0 || self.package || self.earlier_run
    }

    pub fn count_off(&mut self, finished: Prerequisite) {
        match finished {
            Prerequisite::Message(_) => self.messages = self.messages.saturating_sub(1),
            Prerequisite::Package(_) => self.package = false,
        }
    }
}

/// Kept while a package has members, once one has been removed without being done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IncompletePackage {
    pub number: MessageId,
    pub lost: MessageId,
}

impl super::Document for IncompletePackage {
    const KIND: &str = "incomplete-package";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.number.to_string()
    }
}

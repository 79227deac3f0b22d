//! Schedules, watches and alerts, as the file has them.

use std::path::Path;

use super::{Definition, keys};
use crate::{
    engine::{schedules, watches},
    input::anchor,
    model::{Action, Alert, Document, Result, Schedule, Target, Watch},
    store::Tx,
};

impl Definition for Schedule {
    const NOUN: &str = Self::KIND;

    fn id(&self) -> String {
        self.name()
    }

    fn keys() -> Vec<String> {
        Self::keys()
    }

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        if let Some(command) =
            self.options.command.as_mut().filter(|command| Path::new(command.dir.as_os_str()).is_relative())
        {
            command.dir = anchor::path(base, command.dir.as_os_str())?.into();
        }
        self.check()
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        schedules::save(tx, self).map(|()| Vec::new())
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        schedules::delete(tx, &self.name)
    }
}

impl Definition for Watch {
    const NOUN: &str = Self::KIND;

    fn id(&self) -> String {
        self.name()
    }

    fn keys() -> Vec<String> {
        keys(&["queue", "service", "on", "every"], Target::KEYS)
    }

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        self.check().and_then(|()| anchor::target(base, &mut self.target))
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        watches::save_watch(tx, self).map(|_| Vec::new())
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        watches::delete_watch(tx, self)
    }
}

impl Definition for Alert {
    const NOUN: &str = Self::KIND;

    fn id(&self) -> String {
        self.name()
    }

    fn keys() -> Vec<String> {
        keys(&["name", "queue", "service", "pending", "errors", "oldest", "every"], Target::KEYS)
    }

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        self.check().and_then(|()| anchor::target(base, &mut self.target))
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        let action = tx.find::<Self>(&self.name)?.map_or(Action::Add, |_| Action::Set);
        watches::save_alert(tx, self, action).map(|()| Vec::new())
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        watches::delete_alert(tx, self)
    }
}

//! The two bounded trails: actions by people, and incidents in queues. They are apart so that a
//! flood of failures cannot push out the record of who did what.

use serde::{Serialize, de::DeserializeOwned};

use super::{Tx, values::Json};
use crate::{
    model::{Action, Event, Incident, Result},
    sys::user,
};

const KEPT: i64 = 10_000;

pub trait Trail: Serialize + DeserializeOwned {
    const NUMBER: i64;
}

impl Trail for Event {
    const NUMBER: i64 = 0;
}

impl Trail for Incident {
    const NUMBER: i64 = 1;
}

impl Tx<'_> {
    /// Records that the current user did something to a definition or a switch.
    pub fn record(&self, action: Action, noun: &str, name: &str, detail: Option<String>) -> Result<()> {
        let queue = (noun == "queue").then(|| name.to_owned());
        self.add_to_trail(&Event { queue, detail, ..self.event(action, noun, name) })
    }

    pub fn event(&self, action: Action, noun: &str, name: &str) -> Event {
        let (by, noun, name) = (user::current().to_owned(), noun.to_owned(), name.to_owned());
        Event { at: self.now, by, action, noun, name, queue: None, detail: None }
    }

    pub fn add_to_trail<T: Trail>(&self, entry: &T) -> Result<()> {
        let id = self.trail_end::<T>()? + 1;
        self.run("INSERT INTO events VALUES (?, ?, ?)", (T::NUMBER, id, Json(entry)))?;
        self.run("DELETE FROM events WHERE trail = ? AND id = ?", (T::NUMBER, id - KEPT)).map(drop)
    }

    /// The number of the latest entry.
    pub fn trail_end<T: Trail>(&self) -> Result<i64> {
        self.number("SELECT max(id) FROM events WHERE trail = ?", [T::NUMBER])
    }

    pub fn trail_after<T: Trail>(&self, after: i64) -> Result<Vec<(i64, T)>> {
        let sql = "SELECT id, body FROM events WHERE trail = ? AND id > ? ORDER BY id";
        self.all(sql, (T::NUMBER, after), |row| Ok((row.get(0)?, row.get::<_, Json<T>>(1)?.0)))
    }
}

//! How the model's types are written, where every backend writes them alike.

use serde::{Deserialize, Serialize};

use crate::model::{Band, Crashes, Deferral, MessageId, Prerequisite, Priority, Slot, Waits, is_default};

/// A priority is stored as its place in this list.
pub const PRIORITIES: [Priority; 4] = [Priority::Critical, Priority::High, Priority::Normal, Priority::Low];

pub fn priority_number(priority: Priority) -> usize {
    PRIORITIES.iter().take_while(|higher| **higher != priority).count()
}

pub fn band_numbered(number: i64) -> Option<Band> {
    Band::ALL.into_iter().find(|band| *band as i64 == number)
}

/// The `rare` column of a slot, as JSON. It is NULL where this is the default.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rare {
    #[serde(skip_serializing_if = "is_default")]
    pub waits: Waits,
    #[serde(skip_serializing_if = "is_default")]
    pub deferral: Deferral,
    /// The crashes at which other messages ran too. The `crashes` column has the rest.
    #[serde(skip_serializing_if = "is_default")]
    pub shared_crashes: u32,
}

impl Rare {
    pub fn of(slot: &Slot) -> Option<Self> {
        let shared_crashes = slot.crashes.map_or(0, |crashes| crashes.all.saturating_sub(crashes.alone));
        let rare = Self { waits: slot.waits, deferral: slot.deferral, shared_crashes };
        if is_default(&rare) { None } else { Some(rare) }
    }

    pub fn crashes(&self, column: Option<u32>) -> Option<Crashes> {
        column.map(|alone| Crashes { all: alone.saturating_add(self.shared_crashes), alone })
    }
}

/// The `is_package` and `prerequisite` columns of an edge.
pub fn edge_columns(prerequisite: Prerequisite) -> (bool, MessageId) {
    match prerequisite {
        Prerequisite::Message(id) => (false, id),
        Prerequisite::Package(number) => (true, number),
    }
}

pub fn prerequisite_of(is_package: bool, id: MessageId) -> Prerequisite {
    if is_package { Prerequisite::Package(id) } else { Prerequisite::Message(id) }
}

/// Drops a query's comments, and replaces each `{name}`: one of `lists` with its columns, and a band's with its
/// number. Those numbers cannot be parameters, since a partial index is used only by a query that spells its band out.
pub fn render(query: &str, lists: &[(&str, &[&str])]) -> String {
    let number = |band: Band| (band as i8).to_string();
    let value = |name: &str| match (name, lists.iter().find(|(list, _)| *list == name)) {
        (_, Some((_, columns))) => columns.join(", "),
        ("every_band", _) => Band::ALL.map(number).join(", "),
        ("normal_priority", _) => priority_number(Priority::Normal).to_string(),
        // A name that is no band's stays, and fails the test that prepares every query.
        _ => Band::ALL
            .into_iter()
            .find(|band| format!("{band:?}").eq_ignore_ascii_case(name))
            .map_or_else(|| format!("{{{name}}}"), number),
    };
    let code: Vec<_> = query.lines().map(str::trim).filter(|line| !line.starts_with("--")).collect();
    let mut rendered = String::new();
    for piece in code.join(" ").split('{') {
        match piece.split_once('}') {
            Some((name, rest)) => rendered.extend([&value(name), rest]),
            None => rendered.push_str(piece),
        }
    }
    rendered
}

/// The statements of a rendered file that has several.
pub fn statements(rendered: &str) -> impl Iterator<Item = &str> {
    rendered.split(';')
}

/// A count as a LIMIT takes it.
pub fn limit(count: usize) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}

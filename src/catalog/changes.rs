//! What `apply` has changed, in lines that hold no secret.

use std::collections::BTreeSet;

use serde::Serialize;
use toml::Table;

use super::{
    secrets::{self, Slot},
    toml_file::{Place, Tables, assignment},
};
use crate::model::{choice::choice, secret::HIDDEN};

choice!(ChangeKind { Add = "add", Set = "set", Delete = "delete" });

#[derive(Default, Serialize)]
pub struct Change {
    pub action: ChangeKind,
    pub noun: &'static str,
    pub name: String,
    /// Lines of TOML, each after `-` or `+`.
    pub lines: Vec<String>,
}

/// `from_env` names slots that the file treats as secrets, whatever they hold.
pub fn between(before: &Tables, after: &Tables, from_env: &BTreeSet<String>) -> Vec<Change> {
    let old_values = secrets::values(before);
    let show = |slot: Slot| match old_values.get(&slot.variable) {
        _ if !slot.is_secret() && !from_env.contains(&slot.variable) => slot.value,
        Some(old) if *old != slot.value => format!("{HIDDEN} (changed)").into(),
        _ => HIDDEN.into(),
    };
    let [before, after] = [before, after].map(|tables| secrets::replaced(tables, show));
    let places: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    places.into_iter().filter_map(|place| change(place, before.get(place), after.get(place))).collect()
}

fn change(place: &Place, old: Option<&Table>, new: Option<&Table>) -> Option<Change> {
    let action = match (old, new) {
        _ if old == new => return None,
        (None, _) => ChangeKind::Add,
        (_, None) => ChangeKind::Delete,
        _ => ChangeKind::Set,
    };
    // The name is in the heading of the change already.
    let mut seen = BTreeSet::from(["name"]);
    let mut lines = Vec::new();
    for key in new.into_iter().chain(old).flat_map(Table::keys) {
        let was = old.and_then(|table| table.get(key));
        let is = new.and_then(|table| table.get(key));
        if seen.insert(key) && was != is {
            lines.extend(was.map(|value| format!("- {}", assignment(key, value))));
            lines.extend(is.map(|value| format!("+ {}", assignment(key, value))));
        }
    }
    Some(Change { action, noun: place.noun, name: place.id.clone(), lines })
}

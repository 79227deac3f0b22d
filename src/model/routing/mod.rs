//! Mappings, integration groups and type routes: the rules that choose a message's queue.

use serde::{Deserialize, Serialize};

use super::{DEFAULT_QUEUE, Document, Error, Order, Priority, Result, Route, Settings, WORK_UNITS_QUEUE, is_default};

/// The fields that each try names, in order of precedence.
const TRIES: [&[&str]; 11] = [
    &["actor", "data_area", "class", "action"],
    &["actor", "data_area", "class"],
    &["actor", "data_area"],
    &["actor", "class", "action"],
    &["actor", "class"],
    &["actor"],
    &["data_area", "class", "action"],
    &["data_area", "class"],
    &["data_area"],
    &["class", "action"],
    &["class"],
];

const WORK_UNIT_TRIES: [&[&str]; 7] = [
    &["actor", "data_area", "process"],
    &["actor", "data_area"],
    &["actor", "process"],
    &["actor"],
    &["data_area", "process"],
    &["data_area"],
    &["process"],
];

/// Every set of fields that a mapping may name, best first, with the number of its try.
fn shapes(work_unit: bool) -> impl Iterator<Item = (usize, Vec<&'static str>)> {
    let tries: &[&[&str]] = if work_unit { &WORK_UNIT_TRIES } else { &TRIES };
    tries.iter().zip(1..).flat_map(|(fields, number)| {
        let extras: &[&[&str]] =
            if fields.contains(&"action") { &[&["field1", "field2"], &["field1"], &[]] } else { &[&[]] };
        extras.iter().map(move |extra| (number, [*fields, *extra].concat()))
    })
}

/// Names a set of field values whatever their letter case. Lengths keep values from running together.
fn fingerprint<'a>(work_unit: bool, fields: impl Iterator<Item = (&'static str, &'a str)>) -> String {
    fields.fold(if work_unit { "w" } else { "m" }.to_owned(), |text, (name, value)| {
        let value = value.to_lowercase();
        format!("{text} {name}:{}:{value}", value.len())
    })
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mapping {
    pub id: i64,
    pub queue: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: Option<Priority>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub work_unit: bool,
    pub route: Route,
}

impl Mapping {
    /// The names of the mappings that would match a message, best first. Routing is a lookup of
    /// each, so its cost does not depend on how many mappings there are.
    pub fn candidates(route: &Route) -> impl Iterator<Item = String> {
        let work_unit = route.process.is_some();
        shapes(work_unit).filter_map(move |(_, shape)| {
            let named: Vec<_> = route.named().filter(|(name, _)| shape.contains(name)).collect();
            (named.len() == shape.len()).then(|| fingerprint(work_unit, named.into_iter()))
        })
    }

    /// Its place among all shapes, and the number of its try.
    fn place(&self) -> Option<(usize, usize)> {
        let named: Vec<_> = self.route.named().map(|(name, _)| name).collect();
        shapes(self.work_unit)
            .enumerate()
            .find(|(_, (_, shape))| *shape == named)
            .map(|(place, (number, _))| (place, number))
    }

    pub fn try_number(&self) -> Option<usize> {
        self.place().map(|(_, number)| number)
    }

    /// Sorts mappings so that each comes before those it would beat.
    pub fn precedence(&self) -> impl Ord + use<> {
        (self.work_unit, self.place(), self.id)
    }

    /// Its fields, as `name=value` words.
    pub fn describe(&self) -> String {
        self.route.named().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
    }

    pub fn check_fields(&self) -> Result<()> {
        let route = &self.route;
        route.check()?;
        let refuse = |rule: &str, hint: &str| Err(Error::usage(rule).hint(hint));
        if self.queue == DEFAULT_QUEUE {
            refuse("no mapping may point at 'default'", "unmatched messages go there already; name another queue")
        } else if self.queue == WORK_UNITS_QUEUE && !self.work_unit {
            refuse("only a work-unit mapping may point at 'work-units'", "add --work-unit")
        } else if self.place().is_some() {
            Ok(())
        } else if route.integration.is_some() {
            refuse("a mapping cannot name an integration", "use `qlane group add` for that")
        } else if route.named().next().is_none() {
            refuse("a mapping needs at least one field", "give --actor, --data-area, --class or --process")
        } else if self.work_unit {
            refuse("a work-unit mapping takes only --actor, --data-area and --process", "leave the other fields out")
        } else if route.field2.is_some() && route.field1.is_none() {
            refuse("--field2 needs --field1", "add --field1, or leave --field2 out")
        } else if route.field1.is_some() && route.action.is_none() {
            refuse("--field1 needs an action", "add --class and --action, or leave --field1 out")
        } else {
            refuse("an action needs a class", "add --class, or leave --action out")
        }
    }
}

impl Document for Mapping {
    const KIND: &str = "mapping";

    fn name(&self) -> String {
        fingerprint(self.work_unit, self.route.named())
    }
}

pub const DEFAULT_GROUP: &str = "DefaultIG";

/// Message types of one integration that share a queue.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub integration: String,
    pub name: String,
    /// Its types and order, and whatever else its queue inherits.
    pub settings: Settings,
}

impl Group {
    pub fn new(integration: &str, name: &str) -> Self {
        Self { integration: integration.to_owned(), name: name.to_owned(), settings: Settings::default() }
    }

    pub fn is_ordered(&self) -> bool {
        self.settings.order == Some(Order::Strict)
    }

    pub fn order_word(&self) -> &'static str {
        if self.is_ordered() { "EOIO" } else { "EO" }
    }

    pub fn queue_name(&self) -> String {
        format!("{}-{}_{}", self.integration, self.order_word(), self.name)
    }

    /// The settings of its queue. The types are left out, since they route only together with the integration.
    pub fn queue_settings(&self) -> Settings {
        let order = if self.is_ordered() { Order::Strict } else { Order::None };
        Settings { order: Some(order), types: None, ..self.settings.clone() }
    }
}

impl Document for Group {
    const KIND: &str = "group";

    fn name(&self) -> String {
        format!("{}/{}", self.integration, self.name)
    }
}

/// Finds the one queue, or the one group of an integration, that lists a type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TypeRoute {
    pub integration: Option<String>,
    pub kind: String,
    pub target: String,
    /// The type's position in the list.
    pub sequence: usize,
}

impl TypeRoute {
    pub fn name_of(integration: Option<&str>, kind: &str) -> String {
        format!("{}/{}", integration.unwrap_or_default(), kind.to_lowercase())
    }
}

impl Document for TypeRoute {
    const KIND: &str = "type";

    fn name(&self) -> String {
        Self::name_of(self.integration.as_deref(), &self.kind)
    }
}

/// Gives out numbers that are never used again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counter {
    pub of: String,
    pub last: i64,
}

impl Document for Counter {
    const KIND: &str = "counter";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.of.clone()
    }
}

#[cfg(test)]
mod tests;

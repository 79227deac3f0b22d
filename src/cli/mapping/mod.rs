mod add;
mod delete;
mod list;
mod set;
mod show;
mod test;

use crate::{
    cli::prelude::*,
    model::{Mapping, Priority, RouteFields},
};

noun!(examples!(
    "qlane mapping add -q payroll --class BatchTask --action Run --field1 Payroll",
    "qlane mapping test --actor jane --class BatchTask --action Run --field1 Payroll",
));

verbs! {
    /// Add a mapping, and print its id
    Add(add),
    /// List mappings, in order of precedence
    List(list),
    /// Show one mapping
    Show(show),
    /// Change a mapping
    Set(set),
    /// Delete mappings
    Delete(delete),
    /// Say where a message would go, and which mappings lost
    Test(test),
}

#[derive(Default, Serialize)]
struct MappingRow {
    id: i64,
    #[serde(rename = "try")]
    try_number: Option<usize>,
    queue: String,
    priority: Option<Priority>,
    work_unit: bool,
    #[serde(flatten)]
    route: RouteFields,
}

impl Row for MappingRow {
    const COLUMNS: &[&str] = &[
        "id",
        "try",
        "queue",
        "priority?",
        "actor?",
        "data_area?",
        "class?",
        "action?",
        "field1?",
        "field2?",
        "process?",
        "work_unit?",
    ];
    const ID: &str = "id";
}

impl From<Mapping> for MappingRow {
    fn from(mapping: Mapping) -> Self {
        let try_number = mapping.try_number();
        let Mapping { id, queue, priority, work_unit, route } = mapping;
        Self { id, try_number, queue, priority, work_unit, route: RouteFields(route) }
    }
}

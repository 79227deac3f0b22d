mod add;
mod delete;
mod list;
mod set;
mod show;

use crate::{
    catalog::group,
    cli::prelude::*,
    engine::group_queues,
    model::{Effective, Group, Settings},
    store::Tx,
};

noun!(examples!(
    "qlane group add Parties --integration crm --types account,contact --order EOIO --exec ./load.sh",
    "qlane enqueue --integration crm --type contact '{\"id\": 7}'",
));

verbs! {
    /// Add an integration group. Its queue appears with its first message
    Add(add),
    /// List integration groups
    List(list),
    /// Show one group
    Show(show),
    /// Change a group, and its queue with it
    Set(set),
    /// Delete a group. Its types go to DefaultIG
    Delete(delete),
}

// One group, by name.
#[derive(clap::Args)]
struct Named {
    name: String,
    /// Needed when several integrations have a group of that name, as all have DefaultIG
    #[arg(long, value_name = "NAME")]
    integration: Option<String>,
}

impl Named {
    fn get(&self, tx: &Tx) -> Result<Group> {
        group::get(tx, &self.name, self.integration.as_deref())
    }
}

#[derive(Default, Serialize)]
struct GroupRow {
    name: String,
    integration: String,
    queue: String,
    /// The order in an integration's flags: EO or EOIO.
    delivery: &'static str,
    /// The settings that were set otherwise on its queue.
    queue_differs_in: Vec<String>,
    #[serde(flatten)]
    settings: Effective,
}

impl Row for GroupRow {
    const COLUMNS: &[&str] =
        &["integration", "name", "delivery", "types", "queue", "queue_differs_in?", "description?"];
}

impl GroupRow {
    fn read(tx: &Tx, group: Group) -> Result<Self> {
        let settings = Effective(Settings { types: group.settings.types.clone(), ..group.queue_settings() });
        Ok(Self {
            queue_differs_in: group_queues::differences(tx, &group)?,
            queue: group.queue_name(),
            delivery: group.order_word(),
            name: group.name,
            integration: group.integration,
            settings,
        })
    }
}

mod add;
mod backfill;
mod delete;
mod list;
mod set;
mod show;

use crate::{
    cli::prelude::*,
    engine::subscribers,
    inspect::overview::QueueOverview,
    model::{Body, Subscriber},
    output::rows::QueueRow,
    store::Tx,
};

noun!(examples!(
    "qlane subscriber add billing --profile totals --http https://billing.example.com/in",
    "qlane subscriber backfill billing",
    "qlane queue stop subscriber.billing    # a subscriber's queue is like any other",
));

verbs! {
    /// Add a subscriber, with its queue subscriber.NAME
    Add(add),
    /// List subscribers with their status and counts
    List(list),
    /// Show one subscriber
    Show(show),
    /// Change a subscriber's profiles, target or queue settings
    Set(set),
    /// Delete a subscriber and its queue
    Delete(delete),
    /// Send a subscriber every current instance
    Backfill(backfill),
}

#[derive(Default, Serialize)]
struct SubscriberRow {
    profiles: Vec<String>,
    objects: Vec<String>,
    body: Body,
    queue: String,
    service: Option<String>,
    /// Its queue's fields, under the subscriber's own name.
    #[serde(flatten)]
    standing: QueueRow,
}

impl Row for SubscriberRow {
    const COLUMNS: &[&str] =
        &["name", "profiles?", "objects?", "handler", "status", "pending", "failed", "done", "last_error?"];
}

impl SubscriberRow {
    fn read(tx: &Tx, name: &str) -> Result<Self> {
        let queue = subscribers::queue_of(tx, name)?;
        let Subscriber { name, profile, object, body } = tx.get(name)?;
        let standing = QueueRow { name, ..QueueOverview::named(tx, &queue.name)?.into() };
        Ok(Self {
            profiles: profile,
            objects: object,
            body,
            queue: queue.name.clone(),
            service: queue.service().map(str::to_owned),
            standing,
        })
    }
}

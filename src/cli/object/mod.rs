mod add;
mod delete;
mod list;
mod set;
mod show;

use crate::{
    cli::prelude::*,
    engine::services,
    model::{Join, Object, Profile},
    store::Tx,
};

noun!(examples!("qlane object add order --source shop --table orders --child lines --child notes:order_id"));

verbs! {
    /// Add an object, and put its triggers in the source
    Add(add),
    /// List objects
    List(list),
    /// Show one object
    Show(show),
    /// Change an object's children or filter
    Set(set),
    /// Delete an object, and take its triggers out of the source
    Delete(delete),
}

// What `add` and `set` can say.
#[derive(clap::Args)]
struct Flags {
    /// A table whose rows belong to the root's, by its foreign key or by these columns; repeatable
    #[arg(long, value_name = "TABLE[:COLUMN]")]
    child: Vec<String>,
    /// Take only the instances for which this SQL expression is true
    #[arg(long, value_name = "SQL", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Print the SQL that would be run on the source, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Default, Serialize)]
struct ObjectRow {
    name: String,
    source: String,
    table: String,
    key: Vec<String>,
    /// Each as `TABLE:COLUMN,...`.
    children: Vec<String>,
    filter: Option<String>,
    profiles: Vec<String>,
    service: String,
}

impl Row for ObjectRow {
    const COLUMNS: &[&str] = &["name", "source", "table", "key", "children?", "filter?", "profiles?"];
}

impl ObjectRow {
    fn read(tx: &Tx, name: &str) -> Result<Self> {
        let Object { name, source, filter, layout, .. } = tx.get(name)?;
        let child = |Join { table, columns, .. }| format!("{table}:{}", columns.join(","));
        Ok(Self {
            profiles: tx
                .list::<Profile>()?
                .into_iter()
                .filter(|profile| profile.object == name)
                .map(|profile| profile.name)
                .collect(),
            service: services::for_object(tx, &name)?,
            children: layout.children.into_iter().map(child).collect(),
            table: layout.root,
            key: layout.key,
            name,
            source,
            filter,
        })
    }
}

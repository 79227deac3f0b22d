mod add;
mod delete;
mod list;
mod set;
mod show;

use crate::{
    cli::prelude::*,
    engine::services,
    model::{Join, Layout, NewColumns, Object},
    pipeline::definitions,
    store::Tx,
};

noun!(examples!("qlane object add order --source shop --table orders --child lines --child notes:order_id"));

verbs! {
    /// Add an object, and start capturing its changes
    Add(add),
    /// List objects
    List(list),
    /// Show one object, with the columns that it does and does not publish
    Show(show),
    /// Change what an object holds, or follow its renamed table
    Set(set),
    /// Delete an object, with any triggers that it has in the source
    Delete(delete),
}

// What `add` and `set` can say.
#[derive(clap::Args)]
struct Flags {
    /// A table whose rows belong to the root's, by its foreign key or by these columns; repeatable
    #[arg(long, value_name = "TABLE[:COLUMN]")]
    child: Vec<String>,
    /// Rows to nest, at any depth; repeatable. A step is TABLE, TABLE:COLUMN (rows that point here) or TABLE@COLUMN
    /// (the row pointed at), with NAME= before it to name it
    #[arg(long, value_name = "STEP[/STEP]")]
    include: Vec<String>,
    /// A column that is never read or published; repeatable
    #[arg(long, value_name = "[PATH/]COLUMN")]
    exclude: Vec<String>,
    /// What becomes of columns that are added to its tables later: withhold or publish [default: withhold]
    #[arg(long, value_name = "HOW")]
    new_columns: Option<NewColumns>,
    /// Publish a column as nested JSON (json), or as true and false (bool); repeatable
    #[arg(long = "as", value_name = "[PATH/]COLUMN=FORMAT")]
    formats: Vec<String>,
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
    include: Vec<String>,
    exclude: Vec<String>,
    #[serde(rename = "as")]
    formats: Vec<String>,
    filter: Option<String>,
    columns: Vec<String>,
    unpublished: Vec<String>,
    new_columns: NewColumns,
    profiles: Vec<String>,
    service: String,
}

impl Row for ObjectRow {
    const COLUMNS: &[&str] = &["name", "source", "table", "key", "children?", "include?", "filter?", "profiles?"];
}

impl ObjectRow {
    fn read(tx: &Tx, name: &str) -> Result<Self> {
        let object = tx.get::<Object>(name)?;
        Self::of(tx, object.layout.clone(), object)
    }

    fn of(tx: &Tx, layout: Layout, object: Object) -> Result<Self> {
        let Object { name, source, child, include, exclude, formats, filter, new_columns, .. } = object;
        // Those that were given as `--child` come first.
        let children = layout.children.iter().take(child.len());
        Ok(Self {
            profiles: definitions::profiles_of(tx, &name)?.into_iter().map(|profile| profile.name).collect(),
            service: services::for_object(tx, &name)?,
            children: children.map(|Join { table, columns, .. }| format!("{table}:{}", columns.join(","))).collect(),
            columns: layout.published_columns(),
            unpublished: layout.unpublished_columns(),
            new_columns,
            table: layout.root,
            key: layout.key,
            name,
            source,
            include,
            exclude,
            formats,
            filter,
        })
    }
}

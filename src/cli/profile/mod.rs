mod add;
mod delete;
mod list;
mod preview;
mod set;
mod show;

use crate::{
    cli::prelude::*,
    model::{Field, Markup, Pair, Profile, Subscriber},
    store::Tx,
};

noun!(examples!(
    "qlane profile add totals --object order --field id --field 'total=(SELECT sum(price * qty) FROM lines)'",
    "qlane profile preview totals 17",
));

verbs! {
    /// Add a profile
    Add(add),
    /// List profiles
    List(list),
    /// Show one profile
    Show(show),
    /// Change a profile
    Set(set),
    /// Delete a profile that no subscriber has
    Delete(delete),
    /// Print what a subscriber would get for one instance
    Preview(preview),
}

// What `add` and `set` can say.
#[derive(clap::Args)]
struct Flags {
    /// A root column, a child table, or a name for a SQL expression; repeatable [default: all]
    #[arg(long, value_name = "COLUMN|NAME=SQL")]
    field: Vec<Field>,
    /// A further field, for a SQL expression whose value is JSON; repeatable
    #[arg(long, value_name = "NAME=SQL")]
    json_field: Vec<Pair>,
    /// A field with this text in every message; repeatable
    #[arg(long, value_name = "NAME=TEXT")]
    fixed: Vec<Pair>,
    /// Publish only the instances for which this SQL expression is true
    #[arg(long, value_name = "SQL", allow_hyphen_values = true)]
    filter: Option<String>,
    /// json or xml [default: json]
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    format: Option<Markup>,
}

impl Flags {
    /// Changes what was named.
    fn apply_to(&self, old: Profile) -> Profile {
        Profile {
            field: if self.field.is_empty() { old.field } else { self.field.clone() },
            json_field: if self.json_field.is_empty() { old.json_field } else { self.json_field.clone() },
            fixed: if self.fixed.is_empty() { old.fixed } else { self.fixed.clone() },
            filter: self.filter.clone().or(old.filter),
            format: self.format.unwrap_or(old.format),
            ..old
        }
    }
}

#[derive(Default, Serialize)]
struct ProfileRow {
    name: String,
    object: String,
    format: Markup,
    fields: Vec<Field>,
    json_fields: Vec<Pair>,
    fixed: Vec<Pair>,
    filter: Option<String>,
    subscribers: Vec<String>,
}

impl Row for ProfileRow {
    const COLUMNS: &[&str] = &["name", "object", "format", "subscribers", "fields?", "filter?"];
}

impl ProfileRow {
    fn read(tx: &Tx, name: &str) -> Result<Self> {
        let Profile { name, object, field, json_field, fixed, filter, format, .. } = tx.get(name)?;
        let subscribers = tx.list::<Subscriber>()?.into_iter().filter(|subscriber| subscriber.profile.contains(&name));
        let subscribers = subscribers.map(|subscriber| subscriber.name).collect();
        Ok(Self { name, object, format, fields: field, json_fields: json_field, fixed, filter, subscribers })
    }
}

mod get;
mod list;
mod set;
mod unset;

use crate::{model::ConfigEntry, output::Row};

noun!(examples!("qlane config set smtp.host mail.example.com", "qlane config list"));

verbs! {
    /// Give a key a value
    Set(set),
    /// Print a key's value
    Get(get),
    /// List the keys that are set
    List(list),
    /// Return a key to its default
    Unset(unset),
}

impl Row for ConfigEntry {
    const COLUMNS: &[&str] = &["key", "value"];
    const ID: &str = "key";
}

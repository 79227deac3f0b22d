//! Works on a definition by the names of its options, which are also its keys in TOML.

use serde::{Serialize, de::DeserializeOwned};

use super::{Error, Result, nearest};

/// A name as flags spell it, whether it came with dashes, underscores or capitals.
pub fn key_of(name: &str) -> String {
    name.trim().trim_start_matches('-').to_ascii_lowercase().replace('_', "-")
}

/// The definition with the named options, out of `known`, back at their defaults.
pub fn unset<T: Serialize + DeserializeOwned>(
    definition: &T,
    names: &[String],
    known: &[impl AsRef<str>],
) -> Result<T> {
    let mut fields = serde_json::to_value(definition).map_err(anyhow::Error::from)?;
    for name in names {
        let key = key_of(name);
        if key == "name" || !known.iter().any(|known| known.as_ref() == key) {
            let all = known.iter().map(AsRef::as_ref).filter(|known| *known != "name").collect::<Vec<_>>();
            let hint = nearest(&key, &all)
                .map_or(format!("there are {}", all.join(", ")), |near| format!("did you mean '{near}'?"));
            return Err(Error::usage(format!("there is no '{name}' to unset")).hint(hint));
        }
        if let Some(fields) = fields.as_object_mut() {
            fields.retain(|field, _| key_of(field) != key);
        }
    }
    Ok(serde_json::from_value(fields).map_err(anyhow::Error::from)?)
}

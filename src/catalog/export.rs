//! Writes every definition as one TOML file.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::{
    secrets::{self, FROM_ENV},
    toml_file::{Place, assignment, stored_tables},
};
use crate::{
    model::{ConfigEntry, ConfigKey, Document, Result},
    store::{Server, Tx},
};

/// The keys whose values `apply` takes from the file's directory. `command` has a `dir` inside it.
const PATH_KEYS: [&str; 8] =
    ["accept-secret-file", "dir", "to-dir", "secret-file", "header-file", "ca-file", "path", "password-file"];

pub struct ExportOptions {
    pub with_secrets: bool,
    /// Paths under any of these, which are names of one directory, are written as relative ones.
    pub relative_to: Vec<PathBuf>,
}

/// Returns the file, and how many secrets it leaves out.
pub fn export(tx: &Tx, options: &ExportOptions) -> Result<(String, usize)> {
    let mut left_out = 0;
    let tables = secrets::replaced(&stored_tables(tx)?, |slot| {
        if options.with_secrets || !slot.is_secret() {
            return slot.value;
        }
        left_out += 1;
        Table::from_iter([(FROM_ENV.to_owned(), slot.variable.into())]).into()
    });
    let section = |(Place { noun, .. }, mut table): (Place, Table)| {
        make_relative(&mut table, &options.relative_to);
        let heading = if noun == ConfigEntry::KIND { format!("[{noun}]\n") } else { format!("[[{noun}]]\n") };
        table.iter().fold(heading, |text, (key, value)| text + &assignment(key, value) + "\n")
    };
    Ok((tables.into_iter().map(section).collect::<Vec<_>>().join("\n"), left_out))
}

fn make_relative(table: &mut Table, bases: &[PathBuf]) {
    for (key, value) in table {
        match value {
            Value::Table(command) if key == "command" => make_relative(command, bases),
            Value::String(path) if PATH_KEYS.contains(&key.as_str()) || key == ConfigKey::SmtpPasswordFile.word() => {
                let rest = bases.iter().find_map(|base| Path::new(path).strip_prefix(base).ok()?.to_str());
                // A source whose relative path looks like a URL would be read as one.
                if let Some(rest) = rest.filter(|rest| !Server::is_meant_by(rest)) {
                    *path = if rest.is_empty() { "." } else { rest }.to_owned();
                }
            }
            _ => {}
        }
    }
}

//! Records from the command line: `::: A B ::: C D`.

use std::{ffi::OsString, os::unix::ffi::OsStrExt};

use crate::{cli::prelude::*, input::Visit, model::records::BETWEEN_VALUES};

const START: &str = ":::";

#[derive(Clone)]
pub struct Groups(Vec<Vec<OsString>>);

/// The command's own words, and the groups that follow them, if any do.
pub fn split(words: &[OsString]) -> Result<(&[OsString], Option<Groups>)> {
    if let Some(word) = words.iter().find(|word| ["::::", ":::+", "::::+"].iter().any(|other| word == other)) {
        return Err(Error::usage(format!("GNU parallel's {} is not supported", word.display()))
            .hint("give the records as lines, or as a table with --from FILE"));
    }
    let mut parts = words.split(|word| word == START);
    let command = parts.next().unwrap_or_default();
    let groups: Vec<_> = parts.map(<[_]>::to_vec).collect();
    if groups.iter().flatten().any(|value| value.as_bytes().contains(&BETWEEN_VALUES)) {
        return Err(Error::usage("a value after ::: has the control character 0x1f").hint("give it on stdin, with -0"));
    }
    Ok((command, (!groups.is_empty()).then_some(Groups(groups))))
}

impl Groups {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Gives every combination with its number. The last group varies fastest.
    pub fn each(&self, visit: Visit) -> Result<()> {
        if self.0.iter().any(Vec::is_empty) {
            return Ok(());
        }
        // The places are worked out afresh each time. Rust 1.95 with LTO drops the reset of a zeroed counter in a loop.
        for (number, mut rest) in (1..).zip(0_usize..) {
            let mut values = Vec::new();
            for group in self.0.iter().rev() {
                values.insert(0, group[rest % group.len()].as_bytes());
                rest /= group.len();
            }
            if rest > 0 {
                break;
            }
            visit(number, &values.join(&BETWEEN_VALUES))?;
        }
        Ok(())
    }
}

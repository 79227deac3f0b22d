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
        let mut places = vec![0; self.0.len()];
        for number in 1.. {
            let values: Vec<_> = self.0.iter().zip(&places).map(|(group, place)| group[*place].as_bytes()).collect();
            visit(number, &values.join(&BETWEEN_VALUES))?;
            let Some(next) = (0..places.len()).rfind(|index| places[*index] + 1 < self.0[*index].len()) else { break };
            places[next] += 1;
            places[next + 1..].fill(0);
        }
        Ok(())
    }
}

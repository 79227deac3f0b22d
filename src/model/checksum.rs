//! Notices a change to a stored payload or command. Neither SQLite nor, by default, PostgreSQL would.

use std::os::unix::ffi::OsStrExt;

use serde::{Deserialize, Serialize};

use super::{Command, Delivery, Environment, Outcome, Verdict};

/// A CRC-32. What goes into it, and in which order, is part of the stores' formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(pub i64);

impl Checksum {
    pub const MISMATCH: &str = "its stored payload or command is damaged: it does not match its checksum";

    fn of(payload: &[u8], command: Option<&Command>) -> Self {
        let mut crc = crc32fast::Hasher::new();
        crc.update(payload);
        if let Some(Command { args, dir, env, stdin, thread_marks, environment_id, environment: _ }) = command {
            let mut add = |bytes: &[u8]| {
                crc.update(bytes);
                crc.update(&[0]);
            };
            args.iter().chain([dir]).chain(stdin).for_each(|text| add(text.as_os_str().as_bytes()));
            for (name, value) in env {
                add(name.as_bytes());
                add(value.as_os_str().as_bytes());
            }
            thread_marks.iter().for_each(|(arg, start)| add(format!("{arg} {start}").as_bytes()));
            environment_id.inspect(|id| add(id.to_string().as_bytes()));
        }
        // SQLite keeps a signed number of this size in four bytes, and an unsigned one in six.
        Self(crc.finalize().cast_signed().into())
    }

    fn of_environment(environment: &Environment) -> Self {
        let mut bytes = environment.umask.to_le_bytes().to_vec();
        for text in environment.variables.iter().flat_map(|(name, value)| [name, value]) {
            bytes.extend(text.as_os_str().as_bytes());
            bytes.push(0);
        }
        Self::of(&bytes, None)
    }

    /// How the attempt at a damaged message ends, without any handler.
    pub fn rejection() -> Outcome {
        Verdict::rejected(Self::MISMATCH).into()
    }
}

impl Environment {
    pub fn with_checksum(self) -> Self {
        Self { checksum: Some(Checksum::of_environment(&self)), ..self }
    }

    fn is_damaged(&self) -> bool {
        self.checksum.is_some_and(|stored| stored != Checksum::of_environment(self))
    }
}

impl Delivery {
    pub fn with_checksum(mut self) -> Self {
        self.message.header.checksum = Some(Checksum::of(&self.payload, self.message.header.command()));
        self
    }

    /// Its command's environment counts once that has been attached.
    pub fn is_damaged(&self) -> bool {
        let header = &self.message.header;
        header.is_unreadable()
            || header.checksum.is_some_and(|stored| stored != Checksum::of(&self.payload, header.command()))
            || header.command().and_then(|command| command.environment.as_deref()).is_some_and(Environment::is_damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of Python's `zlib.crc32`.
    #[test]
    fn what_was_stored_keeps_its_checksum() {
        assert_eq!(Checksum::of(b"123456789", None), Checksum(0xcbf4_3926 - (1 << 32)));
        let command = Command {
            env: vec![("A".to_owned(), "b".into())],
            stdin: Some("in".into()),
            thread_marks: vec![(1, 0)],
            ..Command::new(vec!["echo".into(), "{%}".into()], "/tmp".into())
        };
        assert_eq!(Checksum::of(b"echo", Some(&command)), Checksum(819_468_272));
    }
}

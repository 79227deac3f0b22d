//! `--line-buffer`: each command's thread prints whole lines as they come.

use std::{
    io::{self, Read, Write},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{
    handler::LineSink,
    model::{Channel, Error, MessageId},
    output::{unless_reader_left, write_failed},
};

#[derive(Default)]
pub struct LinePrinter {
    /// With `--keep-order`, the only message that may print.
    turn: Mutex<Option<MessageId>>,
    failure: Mutex<Option<Error>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LinePrinter {
    pub fn give_turn_to(&self, id: MessageId) {
        *lock(&self.turn) = Some(id);
    }

    pub fn take_failure(&self) -> Option<Error> {
        lock(&self.failure).take()
    }
}

impl LineSink for LinePrinter {
    fn is_turn_of(&self, id: MessageId) -> bool {
        lock(&self.turn).is_none_or(|turn| turn == id)
    }

    fn print(&self, channel: Channel, lines: &mut dyn Read) {
        // Held for stderr too, since both may be one file.
        let mut stdout = io::stdout().lock();
        let printed = match channel {
            Channel::Stdout => io::copy(lines, &mut stdout).and_then(|_| stdout.flush()).map_err(write_failed),
            Channel::Stderr => unless_reader_left(io::copy(lines, &mut io::stderr().lock()).map(drop))
                .map_err(|error| Error::system(format!("cannot write to stderr: {error}"))),
        };
        if let Err(error) = printed {
            lock(&self.failure).get_or_insert(error);
        }
    }
}

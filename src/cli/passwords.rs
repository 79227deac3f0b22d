//! Keeps the password of a PostgreSQL URL out of errors that repeat the command line.

use std::ffi::OsString;

use crate::{model::Error, store::without_password};

/// The command line, fit to be shown.
pub fn public_words() -> impl Iterator<Item = OsString> {
    std::env::args_os().map(|word| without_password(&word.to_string_lossy()).map_or(word, OsString::from))
}

/// A URL that was given in place of a file or a name is quoted as one.
pub fn hide_in(mut error: Error) -> Error {
    for word in std::env::args_os() {
        let word = word.to_string_lossy();
        let value = word.strip_prefix("--").and_then(|option| option.split_once('=')).map_or(&*word, |split| split.1);
        let Some(public) = without_password(value) else { continue };
        let hint = error.hint.take().map(|hint| hint.replace(value, &public));
        if error.message().contains(value) {
            error = Error::new(error.kind, error.message().replace(value, &public));
        }
        error.hint = hint;
    }
    error
}

//! qlane has no library, so the files that hold its parsers are compiled again here, for the fuzz targets to call.

#![allow(dead_code, unused_imports, unused_macros, reason = "the rest of qlane uses them")]

#[path = "../../src/input/mod.rs"]
pub mod input;
#[path = "../../src/model/mod.rs"]
pub mod model;

#[path = "../../src/sys"]
pub mod sys {
    pub mod calendar;
    pub mod clock;
    pub mod files;
    mod line_file;
    pub mod mounts;
    pub mod process_table;
    mod shortage;
    mod side;
    pub mod start_log;

    use shortage::Shortage;
    use side::SideDir;
}

#[path = "../../src/handler/http/credentials.rs"]
pub mod credentials;
#[path = "../../src/intake/envelope.rs"]
pub mod envelope;
#[path = "../../src/store/postgres/password_file.rs"]
pub mod password_file;
#[path = "../../src/store/postgres/url.rs"]
pub mod postgres_url;
#[path = "../../src/handler/http/proxy.rs"]
pub mod proxy;
#[path = "../../src/pipeline/source/sqlite/sql_text.rs"]
pub mod sql_text;
#[path = "../../src/handler/stream/protocol.rs"]
pub mod stream;
#[path = "../../src/server/verify.rs"]
pub mod verify;

/// `input` asks this layer about files that a definition names. No target lets it get that far.
mod handler {
    pub fn check_files(settings: &crate::model::Settings) -> crate::model::Result<()> {
        crate::credentials::Credentials::read(settings).map(drop)
    }
}

/// Bad input must be refused as the user's mistake, in words, and never be taken for a fault of the system.
pub fn accepted<T>(result: model::Result<T>) -> Option<T> {
    if let Err(error) = &result {
        assert!(error.is_refusal() && !error.message().is_empty(), "{error:?}");
    }
    result.ok()
}

/// Reads a file to its end or its first mistake. Every format but `lines` must give JSON.
pub fn read_records(bytes: &[u8], options: &input::Options) {
    let mut last_line = 0;
    let mut check = |line: u64, record: &[u8]| {
        assert!(line >= last_line, "line {line} came after line {last_line}");
        last_line = line;
        if options.format != input::Format::Lines {
            serde_json::from_slice::<serde::de::IgnoredAny>(record).expect("a record is JSON");
        }
        Ok(())
    };
    accepted(input::read(bytes, options, &mut check));
}

/// One of the ways to name a table's columns.
pub fn header_choice(choice: u8) -> input::HeaderChoice {
    let names = || vec!["a".to_owned(), "b".to_owned()];
    match choice % 8 {
        1 => input::HeaderChoice::Line(2),
        2 => input::HeaderChoice::None(Vec::new()),
        3 => input::HeaderChoice::None(names()),
        4 => input::HeaderChoice::Replaced(1, names()),
        _ => input::HeaderChoice::Detect,
    }
}

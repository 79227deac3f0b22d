//! qlane: durable, ordered queues in one SQLite file. docs/architecture.md describes the layers.

mod catalog;
mod cli;
mod engine;
mod handler;
mod input;
mod inspect;
mod intake;
mod model;
mod notice;
mod output;
mod pipeline;
mod server;
mod store;
mod sys;
mod worker;

use std::process::ExitCode;

use model::ErrorKind;

fn main() -> ExitCode {
    sys::signals::reset_inherited();
    sys::signals::survive_file_size_limit();
    sys::umask();
    sys::name_service::use_built_in_sources();
    if store::is_watchdog() {
        return store::run_watchdog().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    ExitCode::from(cli::run().unwrap_or_else(|error| {
        output::terminal::report(&error);
        exit_code(error.kind)
    }))
}

fn exit_code(kind: ErrorKind) -> u8 {
    match kind {
        ErrorKind::StdoutClosed => 0,
        ErrorKind::System | ErrorKind::Damaged | ErrorKind::Undecodable => 1,
        ErrorKind::Usage => 2,
        ErrorKind::NotFound => 3,
        ErrorKind::Conflict | ErrorKind::Exists => 4,
        ErrorKind::WorkFailed => 5,
        ErrorKind::DidNotHappen => 6,
        ErrorKind::Locked | ErrorKind::Unreachable | ErrorKind::SourceLocked | ErrorKind::Contended => 75,
    }
}

//! The options that every command takes, and what follows from them.

use std::path::PathBuf;

use anyhow::Context as _;
use tempfile::TempDir;

use crate::{
    model::{Error, ErrorKind, Result, Span},
    output::{Format, Output, terminal},
    store::{Address, Creation, Location, Store},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Global options", next_display_order = 900)]
pub struct Global {
    /// The database file, or a postgres:// URL [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]
    #[arg(long, global = true, value_name = "PATH")]
    db: Option<PathBuf>,
    /// table, json, jsonl, csv or ids [default: table]
    #[arg(short, long, global = true, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    output: Option<Format>,
    /// Short for -o json
    #[arg(long, global = true)]
    json: bool,
    /// With -o csv, leave cells that look like formulas as they are
    #[arg(long, global = true, hide_short_help = true)]
    raw: bool,
    /// Do not ask for confirmation
    #[arg(short, long, global = true)]
    yes: bool,
    /// How long to wait for another process's write [default: 60s]
    #[arg(long, global = true, value_name = "D", hide_short_help = true)]
    lock_timeout: Option<Span>,
}

pub struct Context {
    pub out: Output,
    /// For a command whose outcome is no error, yet is not 0 either.
    pub exit_code: u8,
    global: Global,
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Where the default file is.
pub fn state_dir() -> Result<PathBuf> {
    let state = variable("XDG_STATE_HOME").filter(|dir| dir.is_absolute());
    let state = state.or_else(|| Some(std::env::home_dir()?.join(".local/state")));
    let no_home = || Error::usage("there is no home directory for the default file").hint("pass --db PATH");
    Ok(state.ok_or_else(no_home)?.join("qlane"))
}

impl Context {
    pub fn new(global: Global) -> Self {
        let format = global.output.unwrap_or(if global.json { Format::Json } else { Format::Table });
        Self { out: Output::new(format, global.raw), exit_code: 0, global }
    }

    pub fn location(&self) -> Result<Location> {
        let lock_timeout = self.global.lock_timeout.unwrap_or(Span::seconds(60)).duration();
        if let Some(path) = self.global.db.clone().or_else(|| variable("QLANE_DB")) {
            return Ok(Location { address: Address::parse(path)?, is_default: false, lock_timeout });
        }
        Ok(Location { address: Address::File(state_dir()?.join("qlane.db")), is_default: true, lock_timeout })
    }

    pub fn open(&self) -> Result<Store> {
        self.open_with(Creation::DefaultOnly)
    }

    fn open_with(&self, creation: Creation) -> Result<Store> {
        let store = Store::open(&self.location()?, creation)?;
        if let Some(warning) = store.address().warning() {
            crate::output::warn(warning);
        }
        if store.was_upgraded() {
            crate::pipeline::fix_columns(&store)?;
        }
        Ok(store)
    }

    /// For the commands that may create a named file.
    pub fn create(&self) -> Result<Store> {
        self.open_with(Creation::PRIVATE)
    }

    /// The same, but a dry run creates none, and gets an empty one that lasts as long as the directory.
    pub fn create_unless(&self, dry_run: bool) -> Result<(Store, Option<TempDir>)> {
        if !dry_run || self.location()?.address.exists() {
            return Ok((self.create()?, None));
        }
        let scratch = tempfile::tempdir().context("cannot create a temporary directory")?;
        let store = Store::open(&Location::of(Address::File(scratch.path().join("empty.db"))), Creation::PRIVATE)?;
        Ok((store, Some(scratch)))
    }

    pub fn needs_confirming(&self) -> bool {
        !self.global.yes
    }

    /// Whether [`Self::ask`] would put a question.
    pub fn would_ask(&self) -> bool {
        !self.global.yes && terminal::is_attended()
    }

    /// Asks a person who is there, and lets a script go on.
    pub fn ask(&self, question: &str) -> Result<()> {
        if self.would_ask() && !terminal::ask(&format!("{question}?")) {
            return Err(Error::new(ErrorKind::DidNotHappen, "not confirmed, so nothing was changed"));
        }
        Ok(())
    }

    /// For what cannot be undone: asks a person, and needs `--yes` from a script.
    pub fn confirm(&self, question: &str) -> Result<()> {
        if !self.global.yes && !terminal::is_attended() {
            return Err(Error::usage(format!("{question}? There is no terminal to ask on, so nothing was changed"))
                .hint("pass --yes to go ahead"));
        }
        self.ask(question)
    }
}

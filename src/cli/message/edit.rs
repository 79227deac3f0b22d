use std::{ffi::OsString, io::Write, os::unix::ffi::OsStringExt, path::PathBuf, process::Command};

use anyhow::Context as _;

use super::program;
use crate::{
    cli::{paths, prelude::*},
    engine::edit::{self, Content},
    inspect::overview::MessageOverview,
    model::{MessageId, PayloadKind, Priority, State},
    output::{rows::MessageDetails, terminal},
    store::Store,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane message edit 42 && qlane retry 42      # opens $EDITOR",
    "qlane message edit 42 --payload '{\"user\": 7, \"email\": \"a@example.com\"}'",
    "qlane message edit 42 -- ./train.sh --epochs 10 && qlane retry 42",
    "qlane message edit 42 --priority critical",
))]
pub struct Args {
    /// A pending or failed message. Its old payload stays in its history
    #[arg(value_parser = super::parse_id)]
    id: MessageId,
    /// The new payload [default: edit the present one in $EDITOR]
    #[arg(long, value_name = "TEXT", conflicts_with = "payload_file", allow_hyphen_values = true)]
    payload: Option<OsString>,
    /// Read the new payload from this file (- is stdin)
    #[arg(long, value_name = "FILE")]
    payload_file: Option<PathBuf>,
    /// The new priority
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    priority: Option<Priority>,
    /// For a submitted command, the new program and arguments. It keeps its directory and environment
    #[arg(value_name = "PROGRAM", last = true, conflicts_with_all = ["payload", "payload_file"])]
    args: Vec<OsString>,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let id = args.id;
    let scope = Scope::queue(store.read(|tx| tx.message(id))?.slot.queue);
    let save = |content: Option<Content>| store.write(scope.clone(), |tx| edit::edit(tx, id, content, args.priority));
    let changed = match (args.payload, &args.payload_file) {
        (Some(payload), _) => save(Some(Content::Payload(&payload.into_vec())))?,
        (_, Some(path)) => save(Some(Content::Payload(&paths::read_payload(store.address(), path)?)))?,
        _ if !args.args.is_empty() => {
            let words = program::words(args.args)?;
            if let Some(old) = store.read(|tx| tx.message(id))?.header.command() {
                program::refuse_shell_line(&crate::model::Command { args: words.clone(), ..old.clone() })?;
            }
            save(Some(Content::Args(&words)))?
        }
        _ if args.priority.is_some() => save(None)?,
        _ => in_editor(&store, &scope, id)?,
    };
    note(if changed { format!("Edited message {id}.") } else { format!("Message {id} was already so.") });
    if store.read(|tx| Ok(tx.find_message(id)?.is_some_and(|message| message.slot.state(tx.now) == State::Failed)))? {
        output::hint(format!("run it again with `qlane retry {id}`"));
    }
    cx.out.for_scripts(|| store.read(|tx| MessageOverview::read(tx, id)).map(MessageDetails::from))
}

fn editor() -> Result<String> {
    match ["VISUAL", "EDITOR"].iter().filter_map(|name| std::env::var(name).ok()).find(|editor| !editor.is_empty()) {
        Some(named) => Ok(named),
        None if terminal::is_attended() => Ok("vi".to_owned()),
        None => Err(Error::usage("there is no editor to open").hint("give --payload, or set EDITOR")),
    }
}

/// Returns whether the payload changed.
fn in_editor(store: &Store, scope: &Scope, id: MessageId) -> Result<bool> {
    let old = store.read(|tx| {
        edit::check_payload_is_editable(tx, &tx.message(id)?)?;
        tx.payload(id)
    })?;
    let editor = editor()?;
    let suffix = format!(".{}", PayloadKind::of(&old).extension());
    let mut file =
        tempfile::Builder::new().prefix("qlane-").suffix(&suffix).tempfile().context("cannot create a file to edit")?;
    file.write_all(&old).context("cannot create a file to edit")?;
    let status = Command::new("/bin/sh").args(["-c", &format!("{editor} \"$1\""), "sh"]).arg(file.path()).status();
    if !status.context("cannot start the editor")?.success() {
        return Err(
            Error::usage(format!("{editor} failed, so nothing was changed")).hint("check EDITOR, or give --payload")
        );
    }
    let saved = paths::read_payload(store.address(), file.path()).and_then(|mut new| {
        // Editors end the last line, whether or not it was ended before.
        if new.ends_with(b"\n") && !old.ends_with(b"\n") {
            new.pop();
        }
        store.write(scope.clone(), |tx| {
            if tx.payload(id)? != old {
                return Err(Error::conflict(format!("someone else edited message {id} meanwhile")));
            }
            edit::edit(tx, id, Some(Content::Payload(&new)), None)
        })
    });
    if saved.is_err()
        && let Ok((_, path)) = file.keep()
    {
        note(format!("Your version is kept in {}.", path.display()));
    }
    saved
}

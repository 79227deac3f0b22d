use std::{ffi::OsString, os::unix::ffi::OsStringExt, path::PathBuf};

use super::{
    adding::{self, Afterwards, MessageArgs},
    loading::Load,
};
use crate::{
    cli::{paths, prelude::*},
    input::{self, Charset, Format},
    intake::package::Shape,
};

const MANY: &str = "Many messages";

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane enqueue -q orders --key 17 '{\"status\": \"paid\"}'",
    "qlane enqueue -q thumbnails --payload-file photo.jpg --delay 5m",
    "qlane enqueue -q profiles --from changes.jsonl",
    "qlane enqueue -q mailshot --from customers.csv --dedup-by email --dry-run",
    "tail -f app.log | qlane enqueue -q lines --from - --follow",
))]
pub struct Args {
    /// The message [default: read from --payload-file or stdin]
    #[arg(group = "source", allow_negative_numbers = true)]
    payload: Option<OsString>,
    /// Read the payload from this file: any bytes, up to 16 MiB
    #[arg(long, value_name = "FILE", group = "source")]
    payload_file: Option<PathBuf>,
    /// Add a message for each record of this file (- is stdin): all of them, or none
    #[arg(long, value_name = "FILE", group = "source", help_heading = MANY)]
    from: Option<PathBuf>,
    /// lines, jsonl, json, csv or tsv [default: by the file's extension, else lines]
    #[arg(long, ignore_case = true, hide_possible_values = true, help_heading = MANY)]
    format: Option<Format>,
    /// What separates a table's cells [default: detected]
    #[arg(long, value_name = "CHAR", value_parser = input::parse_delimiter, help_heading = MANY)]
    delimiter: Option<u8>,
    /// The file's encoding, or binary to keep its bytes [default: detected]
    #[arg(long, value_name = "NAME", value_parser = input::parse_charset, help_heading = MANY)]
    encoding: Option<Charset>,
    /// Each record is {"payload": ..., "queue": ..., "key": ...}, with any other option by name
    #[arg(long, help_heading = MANY)]
    envelope: bool,
    /// Commit records as they arrive, instead of at the end
    #[arg(long, conflicts_with_all = ["wait", "dry_run"], help_heading = MANY)]
    follow: bool,
    #[command(flatten)]
    then: Afterwards,
    #[command(flatten)]
    message: MessageArgs,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let options = args.message.options();
    let Some(path) = &args.from else {
        if args.format.is_some() || args.delimiter.is_some() || args.encoding.is_some() || args.envelope || args.follow
        {
            return Err(Error::usage(
                "--format, --delimiter, --encoding, --envelope and --follow describe a file of many messages",
            )
            .hint("name it with --from FILE, or --from - for stdin"));
        }
        let store = cx.open()?;
        let payload = match args.payload {
            Some(payload) => payload.into_vec(),
            None => paths::read_payload(store.address(), args.payload_file.as_deref().unwrap_or("-".as_ref()))?,
        };
        return adding::add_one(cx, &store, &options, payload, &args.then);
    };
    let implied = args.delimiter.map(|_| Format::Csv).or(args.envelope.then_some(Format::Jsonl));
    let format = args.format.or(Format::of_file(path)).or(implied).unwrap_or_default();
    let input = input::Options { format, delimiter: args.delimiter, charset: args.encoding, live: args.follow };
    Load { path, input, shape: Shape { options: &options, enveloped: args.envelope, rows_before: 0 } }
        .run(cx, &args.then)
}

use std::{ffi::OsString, os::unix::ffi::OsStringExt, path::PathBuf};

use super::{
    adding::{self, AfterArgs, Afterwards, MessageArgs},
    file_format::{FileFormat, MANY},
    loading::Load,
};
use crate::{
    cli::{paths, prelude::*},
    input::{self, Format},
    intake::package::Shape,
    model::{Options, is_default},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane enqueue -q orders --key 17 '{\"status\": \"paid\"}'",
    "qlane enqueue -q thumbnails --payload-file photo.jpg --delay 5m",
    "qlane enqueue -q reports --wait --print 2026-03 > march.txt",
    "qlane enqueue -q profiles --from changes.jsonl",
    "qlane enqueue -q mailshot --from customers.csv --dedup-by email --dry-run",
    "qlane enqueue -q invoices --from march.xlsx --sheet Paid --header-row 3",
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
    /// Each record is {"payload": ..., "queue": ..., "key": ...}, with any other option by name
    #[arg(long, help_heading = MANY)]
    envelope: bool,
    /// Commit records as they arrive, instead of at the end
    #[arg(long, conflicts_with_all = ["wait", "dry_run", "print_package"], help_heading = MANY)]
    follow: bool,
    #[command(flatten)]
    file: FileFormat,
    #[command(flatten)]
    then: Afterwards,
    #[command(flatten)]
    after: AfterArgs,
    #[command(flatten)]
    message: MessageArgs,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    args.then.prepare(cx);
    let options = Options { after: args.after.after(), ..args.message.options };
    let Some(path) = &args.from else {
        if args.envelope || args.follow || !is_default(&args.file) {
            return Err(Error::usage("--format, --envelope, --follow and the like describe a file of many messages")
                .hint("name it with --from FILE, or --from - for stdin"));
        }
        let store = cx.open()?;
        let payload = match args.payload {
            Some(payload) => payload.into_vec(),
            None => paths::read_payload(store.address(), args.payload_file.as_deref().unwrap_or("-".as_ref()))?,
        };
        return adding::add_one(cx, &store, &options, payload, &args.then);
    };
    let format = if args.envelope { Format::Jsonl } else { Format::Lines };
    let input = input::Options { live: args.follow, ..args.file.options(path, format)? };
    let shape = Shape { enveloped: args.envelope, must_be_whole: args.then.print_package, ..Shape::of(&options) };
    Load { path, input, shape }.run(cx, &args.then)
}

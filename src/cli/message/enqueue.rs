use std::{ffi::OsString, os::unix::ffi::OsStringExt, path::PathBuf};

use super::{
    adding::{self, Afterwards, MessageArgs},
    file_format::{FileFormat, MANY},
    loading::Load,
};
use crate::{
    cli::{paths, prelude::*},
    intake::package::Shape,
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane enqueue -q orders --key 17 '{\"status\": \"paid\"}'",
    "qlane enqueue -q thumbnails --payload-file photo.jpg --delay 5m",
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
    #[command(flatten)]
    file: FileFormat,
    #[command(flatten)]
    then: Afterwards,
    #[command(flatten)]
    message: MessageArgs,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let options = args.message.options();
    let Some(path) = &args.from else {
        args.file.refuse_without_file()?;
        let store = cx.open()?;
        let payload = match args.payload {
            Some(payload) => payload.into_vec(),
            None => paths::read_payload(store.address(), args.payload_file.as_deref().unwrap_or("-".as_ref()))?,
        };
        return adding::add_one(cx, &store, &options, payload, &args.then);
    };
    let input = args.file.options(path)?;
    Load { path, input, shape: Shape { options: &options, enveloped: args.file.envelope, rows_before: 0 } }
        .run(cx, &args.then)
}
